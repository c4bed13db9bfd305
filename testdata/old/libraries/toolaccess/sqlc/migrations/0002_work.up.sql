CREATE TABLE clients (
    id        BIGSERIAL PRIMARY KEY,
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    name      TEXT NOT NULL,
    email     TEXT NOT NULL
);

CREATE TABLE projects (
    id        BIGSERIAL PRIMARY KEY,
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    name      TEXT NOT NULL,
    archived  BOOLEAN NOT NULL DEFAULT false
);

CREATE TABLE tasks (
    id          BIGSERIAL PRIMARY KEY,
    project_id  BIGINT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    assignee_id BIGINT REFERENCES users (id),
    title       TEXT NOT NULL,
    status      TEXT NOT NULL DEFAULT 'open'
);

CREATE TABLE comments (
    id         BIGSERIAL PRIMARY KEY,
    project_id BIGINT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    author_id  BIGINT NOT NULL REFERENCES users (id),
    body       TEXT NOT NULL
);

CREATE TABLE notes (
    id       BIGSERIAL PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES users (id),
    body     TEXT NOT NULL
);

CREATE TABLE invoices (
    id          BIGSERIAL PRIMARY KEY,
    studio_id   BIGINT NOT NULL REFERENCES studios (id),
    client_id   BIGINT NOT NULL REFERENCES clients (id),
    total_cents BIGINT NOT NULL,
    status      TEXT NOT NULL DEFAULT 'open',
    due_at      TIMESTAMPTZ NOT NULL
);

CREATE TABLE templates (
    id        BIGSERIAL PRIMARY KEY,
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    title     TEXT NOT NULL,
    is_public BOOLEAN NOT NULL DEFAULT false
);

CREATE TABLE rates (
    id           BIGSERIAL PRIMARY KEY,
    studio_id    BIGINT NOT NULL REFERENCES studios (id),
    category     TEXT NOT NULL,
    hourly_cents BIGINT NOT NULL
);

CREATE TABLE equipment (
    id        BIGSERIAL PRIMARY KEY,
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    kind      TEXT NOT NULL,
    name      TEXT NOT NULL
);

CREATE TABLE bookings (
    id        BIGSERIAL PRIMARY KEY,
    studio_id BIGINT NOT NULL REFERENCES studios (id),
    room      TEXT NOT NULL,
    starts_at TIMESTAMPTZ NOT NULL
);
