CREATE TABLE IF NOT EXISTS plans (
    code text PRIMARY KEY,
    name text NOT NULL,
    monthly_cents bigint NOT NULL
);

CREATE TABLE IF NOT EXISTS orgs (
    id text PRIMARY KEY,
    name text NOT NULL,
    plan text NOT NULL REFERENCES plans (code)
);

CREATE TABLE IF NOT EXISTS users (
    id text PRIMARY KEY,
    subject text NOT NULL UNIQUE,
    home_org_id text NOT NULL REFERENCES orgs (id)
);

CREATE TABLE IF NOT EXISTS memberships (
    org_id text NOT NULL REFERENCES orgs (id),
    user_id text NOT NULL REFERENCES users (id),
    role text NOT NULL CHECK (role IN ('driver', 'manager', 'admin')),
    PRIMARY KEY (org_id, user_id)
);

CREATE TABLE IF NOT EXISTS access_tokens (
    token_hash bytea PRIMARY KEY,
    kind text NOT NULL CHECK (kind IN ('session', 'feed')),
    user_id text NOT NULL REFERENCES users (id),
    expires_at timestamptz NOT NULL
);

CREATE TABLE IF NOT EXISTS depots (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    code text NOT NULL,
    address text NOT NULL,
    gate_pin text NOT NULL,
    UNIQUE (org_id, code)
);

CREATE TABLE IF NOT EXISTS drivers (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    name text NOT NULL,
    phone text NOT NULL,
    licence_no text NOT NULL
);

CREATE TABLE IF NOT EXISTS vehicles (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    plate text NOT NULL,
    vin text NOT NULL,
    model text NOT NULL
);

CREATE TABLE IF NOT EXISTS trips (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    vehicle_id text NOT NULL REFERENCES vehicles (id),
    destination text NOT NULL,
    started_at timestamptz NOT NULL
);

CREATE TABLE IF NOT EXISTS odometer_readings (
    org_id text NOT NULL REFERENCES orgs (id),
    plate text NOT NULL,
    km bigint NOT NULL,
    PRIMARY KEY (org_id, plate)
);
ALTER TABLE odometer_readings ENABLE ROW LEVEL SECURITY;
ALTER TABLE odometer_readings FORCE ROW LEVEL SECURITY;
DROP POLICY IF EXISTS by_org ON odometer_readings;
CREATE POLICY by_org ON odometer_readings USING (org_id = current_setting('app.org_id'));

CREATE TABLE IF NOT EXISTS work_orders (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    vehicle_id text NOT NULL REFERENCES vehicles (id),
    assignee_id text REFERENCES users (id),
    status text NOT NULL DEFAULT 'open'
);

CREATE TABLE IF NOT EXISTS work_order_parts (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    work_order_id text NOT NULL REFERENCES work_orders (id),
    name text NOT NULL,
    quantity integer NOT NULL
);

CREATE TABLE IF NOT EXISTS inspections (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    vehicle_id text NOT NULL REFERENCES vehicles (id),
    result text NOT NULL
);

CREATE TABLE IF NOT EXISTS defects (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    inspection_id text NOT NULL REFERENCES inspections (id),
    reported_by text NOT NULL REFERENCES users (id),
    note text NOT NULL
);

CREATE TABLE IF NOT EXISTS documents (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    title text NOT NULL,
    expires_on date NOT NULL
);

CREATE TABLE IF NOT EXISTS expenses (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    user_id text NOT NULL REFERENCES users (id),
    category text NOT NULL,
    cents bigint NOT NULL,
    status text NOT NULL DEFAULT 'submitted',
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE IF NOT EXISTS invoices (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    org_id text NOT NULL REFERENCES orgs (id),
    number text NOT NULL,
    total_cents bigint NOT NULL
);
