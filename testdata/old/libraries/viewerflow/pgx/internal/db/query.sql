-- name: CreateDefect :one
INSERT INTO defects (inspection_id, reported_by, note)
VALUES ($1, $2, $3)
RETURNING id, inspection_id, reported_by, note;

-- name: CreatePart :one
INSERT INTO work_order_parts (work_order_id, name, quantity)
VALUES ($1, $2, $3)
RETURNING id, work_order_id, name, quantity;

-- name: DeletePart :execrows
DELETE FROM work_order_parts
WHERE id = $1;

-- name: GetDriver :one
SELECT id, org_id, name, phone, licence_no FROM drivers
WHERE id = $1;

-- name: GetInspection :one
SELECT id, org_id, vehicle_id, result FROM inspections
WHERE id = $1;

-- name: GetInvoice :one
SELECT id, org_id, number, total_cents FROM invoices
WHERE id = $1 AND org_id = $2;

-- name: GetPart :one
SELECT id, work_order_id, name, quantity FROM work_order_parts
WHERE id = $1;

-- name: GetVehicle :one
SELECT id, org_id, plate, vin, model FROM vehicles
WHERE id = $1;

-- name: GetWorkOrderStatus :one
SELECT status FROM work_orders
WHERE id = $1 AND org_id = $2;

-- name: IsMember :one
SELECT EXISTS (
  SELECT 1 FROM memberships WHERE org_id = $1 AND user_id = $2
);

-- name: ListDefects :many
SELECT id, inspection_id, reported_by, note FROM defects
WHERE inspection_id = $1;

-- name: ListInvoices :many
SELECT id, org_id, number, total_cents FROM invoices
WHERE org_id = $1
ORDER BY number DESC;

-- name: ListPlans :many
SELECT code, name, monthly_cents FROM plans ORDER BY monthly_cents;

-- name: ListVehicles :many
SELECT id, org_id, plate, vin, model FROM vehicles
WHERE org_id = $1
ORDER BY plate;

-- name: LockWorkOrder :one
SELECT id, org_id, vehicle_id, status FROM work_orders
WHERE id = $1 AND org_id = $2
FOR UPDATE;

-- name: SearchDrivers :many
SELECT id, org_id, name, phone, licence_no FROM drivers
WHERE (org_id = $1 AND name ILIKE $2)
   OR (org_id = $1 AND phone ILIKE $2)
ORDER BY name
LIMIT 50;

-- name: SearchVehicles :many
SELECT id, org_id, plate, vin, model FROM vehicles
WHERE org_id = $1
  AND plate ILIKE $2
   OR vin ILIKE $2
ORDER BY plate
LIMIT 50;

-- name: SetPartQuantity :exec
UPDATE work_order_parts SET quantity = $2
WHERE id = $1;
