-- name: GetSession :one
SELECT s.user_id, s.studio_id, m.role, u.is_superadmin FROM sessions s
JOIN users u ON u.id = s.user_id
JOIN memberships m ON m.user_id = s.user_id AND m.studio_id = s.studio_id
WHERE s.token_hash = $1 AND s.expires_at > now();

-- name: GetMembership :one
SELECT * FROM memberships
WHERE studio_id = $1 AND user_id = $2;

-- name: DeleteMembership :exec
DELETE FROM memberships
WHERE studio_id = $1 AND user_id = $2;

-- name: CreateInvitation :one
INSERT INTO invitations (studio_id, email) VALUES ($1, $2)
RETURNING *;

-- name: GetClient :one
SELECT * FROM clients
WHERE id = $1;

-- name: ListClients :many
SELECT * FROM clients
WHERE studio_id = $1
ORDER BY name;

-- name: SearchClients :many
SELECT * FROM clients
WHERE studio_id = $1 AND name ILIKE $2 OR email ILIKE $2
ORDER BY name LIMIT 50;

-- name: GetProject :one
SELECT * FROM projects
WHERE id = $1 AND studio_id = $2;

-- name: ListProjects :many
SELECT * FROM projects
WHERE studio_id = $1 AND NOT archived
ORDER BY name;

-- name: ArchiveProject :one
UPDATE projects SET archived = true
WHERE id = $1 AND studio_id = $2
RETURNING *;

-- name: GetTask :one
SELECT * FROM tasks
WHERE id = $1;

-- name: ListProjectTasks :many
SELECT * FROM tasks
WHERE project_id = $1
ORDER BY id;

-- name: ListAssignedTasks :many
SELECT t.id, t.project_id, t.assignee_id, t.title, t.status FROM tasks t
JOIN projects p ON p.id = t.project_id
WHERE p.studio_id = $1 AND t.assignee_id = $2
ORDER BY t.id;

-- name: CreateTask :one
INSERT INTO tasks (project_id, title) VALUES ($1, $2)
RETURNING *;

-- name: SetTaskStatus :one
UPDATE tasks SET status = $2
WHERE id = $1
RETURNING *;

-- name: RenameTask :one
UPDATE tasks SET title = $3
WHERE id = $1 AND project_id = $2
RETURNING *;

-- name: CreateComment :one
INSERT INTO comments (project_id, author_id, body) VALUES ($1, $2, $3)
RETURNING *;

-- name: ListComments :many
SELECT * FROM comments
WHERE project_id = $1
ORDER BY id;

-- name: GetNote :one
SELECT * FROM notes
WHERE id = $1;

-- name: ListNotes :many
SELECT * FROM notes
WHERE owner_id = $1
ORDER BY id DESC;

-- name: CreateNote :one
INSERT INTO notes (owner_id, body) VALUES ($1, $2)
RETURNING *;

-- name: UpdateNote :one
UPDATE notes SET body = $2
WHERE id = $1
RETURNING *;

-- name: DeleteNote :one
DELETE FROM notes
WHERE id = $1
RETURNING *;

-- name: GetInvoice :one
SELECT * FROM invoices
WHERE id = $1;

-- name: ListInvoices :many
SELECT * FROM invoices
WHERE studio_id = $1
ORDER BY due_at;

-- name: ListOverdueInvoices :many
SELECT * FROM invoices
WHERE status = 'open' AND due_at < now()
ORDER BY due_at;

-- name: VoidInvoice :one
UPDATE invoices SET status = 'void'
WHERE id = $1 AND studio_id = $2
RETURNING *;

-- name: ListStudioTemplates :many
SELECT * FROM templates
WHERE studio_id = $1
ORDER BY title;

-- name: SearchTemplates :many
SELECT * FROM templates
WHERE (studio_id = $1 OR is_public = true) AND title ILIKE $2
ORDER BY title;

-- name: ListRates :many
SELECT * FROM rates
WHERE studio_id = $1 AND category = $2;

-- name: ListEquipment :many
SELECT * FROM equipment
WHERE studio_id = $1 AND kind = $2;

-- name: ListBookings :many
SELECT * FROM bookings
WHERE studio_id = $1
ORDER BY starts_at;

-- name: ListUpcomingBookings :many
SELECT * FROM bookings
WHERE studio_id = $1 AND starts_at > now()
ORDER BY starts_at;

-- name: ListAllUpcomingBookings :many
SELECT * FROM bookings
WHERE starts_at > now()
ORDER BY starts_at;

