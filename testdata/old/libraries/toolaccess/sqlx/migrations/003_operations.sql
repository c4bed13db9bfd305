CREATE TABLE inspections (
    id          BIGSERIAL PRIMARY KEY,
    agency_id   BIGINT NOT NULL REFERENCES agencies (id),
    title       TEXT NOT NULL,
    assignee_id BIGINT REFERENCES users (id)
);

CREATE TABLE inspection_items (
    id            BIGSERIAL PRIMARY KEY,
    inspection_id BIGINT NOT NULL REFERENCES inspections (id),
    room          TEXT NOT NULL,
    grade         TEXT NOT NULL
);

CREATE TABLE vendors (
    id        BIGSERIAL PRIMARY KEY,
    agency_id BIGINT NOT NULL REFERENCES agencies (id),
    name      TEXT NOT NULL,
    trade     TEXT NOT NULL,
    is_public BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE expenses (
    id           BIGSERIAL PRIMARY KEY,
    agency_id    BIGINT NOT NULL REFERENCES agencies (id),
    created_by   BIGINT NOT NULL REFERENCES users (id),
    category     TEXT NOT NULL,
    amount_cents BIGINT NOT NULL,
    status       TEXT NOT NULL DEFAULT 'pending',
    created_at   TIMESTAMPTZ NOT NULL DEFAULT now()
);

CREATE TABLE payout_accounts (
    agency_id BIGINT PRIMARY KEY REFERENCES agencies (id),
    iban      TEXT NOT NULL
);
