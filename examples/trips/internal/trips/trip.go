package trips

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"math"
)

// Trip is a journey as one viewer sees it.
type Trip struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	StartDate string `json:"start_date,omitempty"`
	EndDate   string `json:"end_date,omitempty"`
	Notes     string `json:"notes,omitempty"`
	Role      Role   `json:"role" jsonschema:"What the user is to this trip: owner, editor or reader."`
}

// TripFields holds the values to give a trip. A nil field is left as it is.
type TripFields struct {
	Title, StartDate, EndDate, Notes *string
}

// TripPage is one page of a viewer's trips.
type TripPage struct {
	Trips    []Trip `json:"trips"`
	NextPage int    `json:"next_page,omitempty" jsonschema:"The number of the next page. Absent on the last."`
}

// Itinerary is a trip with all that belongs to it.
type Itinerary struct {
	Trip   Trip
	Items  []Item
	Shares []Share // empty for anyone but the owner
}

// PageSize is the most trips that List returns at once.
const PageSize = 50

// List returns the trips that the viewer owns or has a share in, latest start first.
// Pages count from 1, and 0 means the first.
func (s *Service) List(ctx context.Context, viewer Viewer, page int) (TripPage, error) {
	if page < 0 || page > math.MaxInt32/PageSize {
		return TripPage{}, &InvalidError{"page", "is out of range; the first page is 1"}
	}
	page = max(page, 1)
	rows, err := s.db.QueryContext(ctx, `
		SELECT id, title, start_date, end_date, notes, 'owner' FROM trips WHERE owner_id = ?
		UNION ALL
		SELECT id, title, start_date, end_date, notes, role FROM trips JOIN shares ON trip_id = id WHERE user_id = ?
		ORDER BY start_date DESC, title, id LIMIT ? OFFSET ?`,
		viewer.ID, viewer.ID, PageSize+1, (page-1)*PageSize)
	if err != nil {
		return TripPage{}, err
	}
	found, err := collect(rows, func(t *Trip) []any { return append(t.columns(), &t.Role) })
	if err != nil {
		return TripPage{}, err
	}
	if len(found) > PageSize {
		return TripPage{Trips: found[:PageSize], NextPage: page + 1}, nil
	}
	return TripPage{Trips: found}, nil
}

// Itinerary returns a trip that the viewer may read.
func (s *Service) Itinerary(ctx context.Context, viewer Viewer, tripID string) (Itinerary, error) {
	tx, err := s.db.BeginTx(ctx, readOnly)
	if err != nil {
		return Itinerary{}, err
	}
	defer rollback(tx)

	role, err := authorize(ctx, tx, viewer, tripID, Reader)
	if err != nil {
		return Itinerary{}, err
	}
	var plan Itinerary
	if plan.Trip, err = loadTrip(ctx, tx, tripID, role); err != nil {
		return Itinerary{}, err
	}
	if plan.Items, err = loadItems(ctx, tx, tripID); err != nil {
		return Itinerary{}, err
	}
	if role == Owner {
		if plan.Shares, err = loadShares(ctx, tx, tripID); err != nil {
			return Itinerary{}, err
		}
	}
	return plan, nil
}

// Create stores a new trip that the viewer owns.
func (s *Service) Create(ctx context.Context, viewer Viewer, fields TripFields) (Trip, error) {
	trip := Trip{ID: "trip_" + rand.Text(), Role: Owner}
	if err := trip.apply(fields); err != nil {
		return Trip{}, err
	}
	_, err := s.db.ExecContext(ctx,
		`INSERT INTO trips (id, owner_id, title, start_date, end_date, notes) VALUES (?, ?, ?, ?, ?, ?)`,
		trip.ID, viewer.ID, trip.Title, trip.StartDate, trip.EndDate, trip.Notes)
	if err != nil {
		return Trip{}, err
	}
	return trip, nil
}

// Update changes a trip that the viewer may edit.
func (s *Service) Update(ctx context.Context, viewer Viewer, tripID string, fields TripFields) (Trip, error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return Trip{}, err
	}
	defer rollback(tx)

	role, err := authorize(ctx, tx, viewer, tripID, Editor)
	if err != nil {
		return Trip{}, err
	}
	trip, err := loadTrip(ctx, tx, tripID, role)
	if err != nil {
		return Trip{}, err
	}
	if err := trip.apply(fields); err != nil {
		return Trip{}, err
	}
	_, err = tx.ExecContext(ctx,
		`UPDATE trips SET title = ?, start_date = ?, end_date = ?, notes = ? WHERE id = ?`,
		trip.Title, trip.StartDate, trip.EndDate, trip.Notes, tripID)
	if err != nil {
		return Trip{}, err
	}
	return trip, tx.Commit()
}

func loadTrip(ctx context.Context, tx *sql.Tx, tripID string, role Role) (Trip, error) {
	trip := Trip{Role: role}
	err := tx.QueryRowContext(ctx,
		`SELECT id, title, start_date, end_date, notes FROM trips WHERE id = ?`, tripID,
	).Scan(trip.columns()...)
	return trip, err
}

func (t *Trip) columns() []any { return []any{&t.ID, &t.Title, &t.StartDate, &t.EndDate, &t.Notes} }

// apply sets the given fields and checks the trip that results.
func (t *Trip) apply(fields TripFields) error {
	set(&t.Title, fields.Title)
	set(&t.StartDate, fields.StartDate)
	set(&t.EndDate, fields.EndDate)
	set(&t.Notes, fields.Notes)

	if err := cmp.Or(
		checkRequired("title", t.Title),
		checkDate("start_date", t.StartDate),
		checkDate("end_date", t.EndDate),
		checkText("notes", t.Notes, MaxNotes),
	); err != nil {
		return err
	}
	if t.EndDate != "" && t.EndDate < t.StartDate {
		return &InvalidError{"end_date", "must not be before start_date"}
	}
	return nil
}
