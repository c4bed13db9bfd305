-- Those who have signed in to the page. Whoever owns a trip is known to exist.
CREATE TABLE users (
    id TEXT PRIMARY KEY CHECK (id <> '')
) STRICT;
CREATE INDEX users_in_any_case ON users (id COLLATE NOCASE);
INSERT INTO users SELECT DISTINCT owner_id FROM trips;
