CREATE TABLE trips (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL CHECK (owner_id <> ''),
    title      TEXT NOT NULL,
    start_date TEXT NOT NULL,
    end_date   TEXT NOT NULL,
    notes      TEXT NOT NULL
) STRICT;
CREATE INDEX trips_by_owner ON trips (owner_id);

CREATE TABLE shares (
    trip_id TEXT NOT NULL REFERENCES trips (id),
    user_id TEXT NOT NULL CHECK (user_id <> ''),
    role    TEXT NOT NULL CHECK (role IN ('reader', 'editor')),
    PRIMARY KEY (trip_id, user_id)
) STRICT;
CREATE INDEX shares_by_user ON shares (user_id);

CREATE TABLE items (
    id       TEXT PRIMARY KEY,
    trip_id  TEXT NOT NULL REFERENCES trips (id),
    kind     TEXT NOT NULL,
    title    TEXT NOT NULL,
    date     TEXT NOT NULL,
    place    TEXT NOT NULL,
    cost     TEXT NOT NULL, -- a decimal number, kept as text so that it stays exact
    currency TEXT NOT NULL,
    notes    TEXT NOT NULL
) STRICT;
CREATE INDEX items_by_trip ON items (trip_id);
