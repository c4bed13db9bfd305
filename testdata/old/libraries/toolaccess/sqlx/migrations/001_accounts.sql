CREATE TABLE agencies (
    id   BIGSERIAL PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE users (
    id            BIGSERIAL PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE,
    is_superadmin BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE memberships (
    agency_id BIGINT NOT NULL REFERENCES agencies (id),
    user_id   BIGINT NOT NULL REFERENCES users (id),
    role      TEXT NOT NULL CHECK (role IN ('viewer', 'agent', 'manager')),
    PRIMARY KEY (agency_id, user_id)
);

CREATE TABLE api_tokens (
    token_hash TEXT PRIMARY KEY,
    agency_id  BIGINT NOT NULL REFERENCES agencies (id),
    user_id    BIGINT NOT NULL REFERENCES users (id),
    expires_at TIMESTAMPTZ NOT NULL
);
