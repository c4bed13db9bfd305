CREATE TABLE studios (
    id   BIGSERIAL PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE users (
    id            BIGSERIAL PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE,
    is_superadmin BOOLEAN NOT NULL DEFAULT false
);

CREATE TABLE memberships (
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    user_id   BIGINT NOT NULL REFERENCES users (id),
    role      TEXT NOT NULL CHECK (role IN ('member', 'manager', 'admin')),
    PRIMARY KEY (studio_id, user_id)
);

CREATE TABLE sessions (
    token_hash BYTEA PRIMARY KEY,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    studio_id  BIGINT NOT NULL REFERENCES studios (id),
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE invitations (
    id        BIGSERIAL PRIMARY KEY,
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    email     TEXT NOT NULL
);
