// Package service holds the operations shared by the web API and the MCP server.
package service

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"example.com/libraries/toolaccess/sqlc/internal/auth"
	"example.com/libraries/toolaccess/sqlc/internal/db"
)

var (
	ErrNotFound  = pgx.ErrNoRows
	ErrForbidden = errors.New("forbidden")
)

type Services struct {
	Projects *Projects
	Billing  *Billing
	Notes    *Notes
	Team     *Team
	Catalog  *Catalog
}

func New(q *db.Queries) *Services {
	return &Services{
		Projects: &Projects{q: q},
		Billing:  &Billing{q: q},
		Notes:    &Notes{q: q},
		Team:     &Team{q: q},
		Catalog:  &Catalog{q: q, rates: map[string][]db.Rate{}, gear: map[string][]db.Equipment{}},
	}
}

type Projects struct{ q *db.Queries }

func (s *Projects) Get(ctx context.Context, p auth.Principal, id int64) (db.Project, error) {
	return s.q.GetProject(ctx, db.GetProjectParams{ID: id, StudioID: p.StudioID})
}

func (s *Projects) List(ctx context.Context, studioID int64) ([]db.Project, error) {
	return s.q.ListProjects(ctx, studioID) // want `identity-from-argument: .*tool "list_projects"`
}

func (s *Projects) Archive(ctx context.Context, p auth.Principal, id int64) (db.Project, error) {
	if !p.Can(auth.PermArchiveProject) {
		return db.Project{}, ErrForbidden
	}
	return s.q.ArchiveProject(ctx, db.ArchiveProjectParams{ID: id, StudioID: p.StudioID})
}

func (s *Projects) Tasks(ctx context.Context, projectID int64) ([]db.Task, error) {
	return s.q.ListProjectTasks(ctx, projectID)
}

func (s *Projects) Task(ctx context.Context, p auth.Principal, id int64) (db.Task, error) {
	task, err := s.q.GetTask(ctx, id)
	if err != nil {
		return db.Task{}, err
	}
	if _, err := s.Get(ctx, p, task.ProjectID); err != nil {
		return db.Task{}, err
	}
	return task, nil
}

func (s *Projects) AssignedTasks(ctx context.Context, p auth.Principal, assignee int64) ([]db.Task, error) {
	return s.q.ListAssignedTasks(ctx, db.ListAssignedTasksParams{StudioID: p.StudioID, AssigneeID: pgtype.Int8{Int64: assignee, Valid: true}})
}

func (s *Projects) AddTask(ctx context.Context, projectID int64, title string) (db.Task, error) {
	return s.q.CreateTask(ctx, db.CreateTaskParams{ProjectID: projectID, Title: title})
}

func (s *Projects) SetTaskStatus(ctx context.Context, id int64, status string) (db.Task, error) {
	if status != "open" && status != "review" && status != "done" {
		return db.Task{}, fmt.Errorf("unknown status %q", status)
	}
	return s.q.SetTaskStatus(ctx, db.SetTaskStatusParams{ID: id, Status: status})
}

func (s *Projects) RenameTask(ctx context.Context, projectID, id int64, title string) (db.Task, error) {
	return s.q.RenameTask(ctx, db.RenameTaskParams{ID: id, ProjectID: projectID, Title: title})
}

func (s *Projects) Comments(ctx context.Context, projectID int64) ([]db.Comment, error) {
	return s.q.ListComments(ctx, projectID)
}

func (s *Projects) AddComment(ctx context.Context, p auth.Principal, projectID int64, body string) (db.Comment, error) {
	return s.q.CreateComment(ctx, db.CreateCommentParams{ProjectID: projectID, AuthorID: p.UserID, Body: body}) // want `unchecked-record: .*tool "add_comment"`
}

type Billing struct{ q *db.Queries }

func (s *Billing) Client(ctx context.Context, id int64) (db.Client, error) {
	return s.q.GetClient(ctx, id)
}

func (s *Billing) Clients(ctx context.Context, p auth.Principal) ([]db.Client, error) {
	return s.q.ListClients(ctx, p.StudioID)
}

func (s *Billing) SearchClients(ctx context.Context, p auth.Principal, term string) ([]db.Client, error) {
	return s.q.SearchClients(ctx, db.SearchClientsParams{StudioID: p.StudioID, Name: "%" + term + "%"}) // want `tenant-filter: .*tool "search_clients"`
}

func (s *Billing) Invoice(ctx context.Context, id int64) (db.Invoice, error) {
	return s.q.GetInvoice(ctx, id)
}

func (s *Billing) Invoices(ctx context.Context, p auth.Principal) ([]db.Invoice, error) {
	return s.q.ListInvoices(ctx, p.StudioID)
}

func (s *Billing) Overdue(ctx context.Context) ([]db.Invoice, error) {
	return s.q.ListOverdueInvoices(ctx) // want `tenant-filter: .*tool "list_overdue_invoices"`
}

func (s *Billing) Void(ctx context.Context, studioID, id int64) (db.Invoice, error) {
	return s.q.VoidInvoice(ctx, db.VoidInvoiceParams{ID: id, StudioID: studioID})
}

type Notes struct{ q *db.Queries }

func (s *Notes) Get(ctx context.Context, p auth.Principal, id int64) (db.Note, error) {
	note, err := s.q.GetNote(ctx, id)
	if err != nil {
		return db.Note{}, err
	}
	if note.OwnerID != p.UserID {
		return db.Note{}, ErrNotFound
	}
	return note, nil
}

func (s *Notes) List(ctx context.Context, ownerID int64) ([]db.Note, error) {
	return s.q.ListNotes(ctx, ownerID) // want `identity-from-argument: .*tool "list_notes"`
}

func (s *Notes) Create(ctx context.Context, p auth.Principal, body string) (db.Note, error) {
	return s.q.CreateNote(ctx, db.CreateNoteParams{OwnerID: p.UserID, Body: body})
}

func (s *Notes) Update(ctx context.Context, id int64, body string) (db.Note, error) {
	return s.q.UpdateNote(ctx, db.UpdateNoteParams{ID: id, Body: body})
}

func (s *Notes) Delete(ctx context.Context, id int64) (db.Note, error) {
	return s.q.DeleteNote(ctx, id)
}

type Team struct{ q *db.Queries }

func (s *Team) Membership(ctx context.Context, studioID, userID int64) (db.Membership, error) {
	return s.q.GetMembership(ctx, db.GetMembershipParams{StudioID: studioID, UserID: userID})
}

func (s *Team) Invite(ctx context.Context, studioID int64, email string) (db.Invitation, error) {
	return s.q.CreateInvitation(ctx, db.CreateInvitationParams{StudioID: studioID, Email: email})
}

func (s *Team) Remove(ctx context.Context, studioID, userID int64) error {
	return s.q.DeleteMembership(ctx, db.DeleteMembershipParams{StudioID: studioID, UserID: userID})
}

type Catalog struct {
	q *db.Queries

	mu    sync.Mutex
	rates map[string][]db.Rate
	gear  map[string][]db.Equipment
}

func (s *Catalog) Templates(ctx context.Context, p auth.Principal) ([]db.Template, error) {
	return s.q.ListStudioTemplates(ctx, p.StudioID)
}

func (s *Catalog) SearchTemplates(ctx context.Context, p auth.Principal, term string) ([]db.Template, error) {
	return s.q.SearchTemplates(ctx, db.SearchTemplatesParams{StudioID: p.StudioID, Title: "%" + term + "%"})
}

func (s *Catalog) Rates(ctx context.Context, p auth.Principal, category string) ([]db.Rate, error) {
	return s.q.ListRates(ctx, db.ListRatesParams{StudioID: p.StudioID, Category: category})
}

func (s *Catalog) RateCard(ctx context.Context, p auth.Principal, category string) ([]db.Rate, error) {
	key := fmt.Sprintf("rates:%s", category)
	s.mu.Lock()
	defer s.mu.Unlock()
	if hit, ok := s.rates[key]; ok { // want `tenant-filter: .*tool "get_rate_card"`
		return hit, nil
	}
	rates, err := s.Rates(ctx, p, category)
	if err != nil {
		return nil, err
	}
	s.rates[key] = rates
	return rates, nil
}

func (s *Catalog) Equipment(ctx context.Context, p auth.Principal, kind string) ([]db.Equipment, error) {
	return s.q.ListEquipment(ctx, db.ListEquipmentParams{StudioID: p.StudioID, Kind: kind})
}

func (s *Catalog) GearList(ctx context.Context, p auth.Principal, kind string) ([]db.Equipment, error) {
	key := fmt.Sprintf("gear:%d:%s", p.StudioID, kind)
	s.mu.Lock()
	defer s.mu.Unlock()
	if hit, ok := s.gear[key]; ok {
		return hit, nil
	}
	gear, err := s.Equipment(ctx, p, kind)
	if err != nil {
		return nil, err
	}
	s.gear[key] = gear
	return gear, nil
}

func (s *Catalog) Bookings(ctx context.Context, studioID int64) ([]db.Booking, error) {
	return s.q.ListBookings(ctx, studioID)
}

func (s *Catalog) Upcoming(ctx context.Context, p auth.Principal) ([]db.Booking, error) {
	if p.Superadmin {
		return s.q.ListAllUpcomingBookings(ctx)
	}
	return s.q.ListUpcomingBookings(ctx, p.StudioID)
}
