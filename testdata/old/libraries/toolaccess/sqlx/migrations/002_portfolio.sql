CREATE TABLE properties (
    id        BIGSERIAL PRIMARY KEY,
    agency_id BIGINT NOT NULL REFERENCES agencies (id),
    name      TEXT NOT NULL,
    address   TEXT NOT NULL,
    archived  BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE units (
    id          BIGSERIAL PRIMARY KEY,
    property_id BIGINT NOT NULL REFERENCES properties (id),
    label       TEXT NOT NULL,
    bedrooms    INT NOT NULL
);

CREATE TABLE leases (
    id         BIGSERIAL PRIMARY KEY,
    agency_id  BIGINT NOT NULL REFERENCES agencies (id),
    unit_id    BIGINT NOT NULL REFERENCES units (id),
    resident   TEXT NOT NULL,
    rent_cents BIGINT NOT NULL,
    ends_on    DATE NOT NULL,
    status     TEXT NOT NULL DEFAULT 'active'
);

CREATE TABLE lease_charges (
    id           BIGSERIAL PRIMARY KEY,
    lease_id     BIGINT NOT NULL REFERENCES leases (id),
    memo         TEXT NOT NULL,
    amount_cents BIGINT NOT NULL
);

CREATE TABLE applicants (
    id        BIGSERIAL PRIMARY KEY,
    agency_id BIGINT NOT NULL REFERENCES agencies (id),
    name      TEXT NOT NULL,
    email     TEXT NOT NULL,
    status    TEXT NOT NULL DEFAULT 'open'
);
