package trips

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// Kinds lists the kinds of item, in the order that summaries use.
var Kinds = []string{"travel", "stay", "food", "activity", "other"}

// Item is one entry of a trip, such as a train or a hotel.
type Item struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Title    string `json:"title"`
	Date     string `json:"date,omitempty"`
	Place    string `json:"place,omitempty"`
	Cost     string `json:"cost,omitempty"`
	Currency string `json:"currency,omitempty"`
	Notes    string `json:"notes,omitempty"`
}

// ItemFields holds the values to give an item. A nil field is left as it is.
type ItemFields struct {
	Kind, Title, Date, Place, Cost, Currency, Notes *string
}

// AddItem adds an item to a trip that the viewer may edit.
func (s *Service) AddItem(ctx context.Context, viewer Viewer, tripID string, fields ItemFields) (Item, error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return Item{}, err
	}
	defer rollback(tx)

	if _, err := authorize(ctx, tx, viewer, tripID, Editor); err != nil {
		return Item{}, err
	}
	item := Item{ID: "item_" + rand.Text()}
	if err := item.apply(fields); err != nil {
		return Item{}, err
	}
	var count int
	if err := tx.QueryRowContext(ctx, `SELECT count(*) FROM items WHERE trip_id = ?`, tripID).Scan(&count); err != nil {
		return Item{}, err
	}
	if count >= MaxItems {
		return Item{}, ErrTripFull
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO items (id, trip_id, kind, title, date, place, cost, currency, notes)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		item.ID, tripID, item.Kind, item.Title, item.Date, item.Place, item.Cost, item.Currency, item.Notes)
	if err != nil {
		return Item{}, err
	}
	return item, tx.Commit()
}

// ChangeItem changes an item of a trip that the viewer may edit.
func (s *Service) ChangeItem(ctx context.Context, viewer Viewer, tripID, itemID string, fields ItemFields) (Item, error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return Item{}, err
	}
	defer rollback(tx)

	if _, err := authorize(ctx, tx, viewer, tripID, Editor); err != nil {
		return Item{}, err
	}
	item, err := loadItem(ctx, tx, tripID, itemID)
	if err != nil {
		return Item{}, err
	}
	if err := item.apply(fields); err != nil {
		return Item{}, err
	}
	_, err = tx.ExecContext(ctx,
		`UPDATE items SET kind = ?, title = ?, date = ?, place = ?, cost = ?, currency = ?, notes = ? WHERE id = ?`,
		item.Kind, item.Title, item.Date, item.Place, item.Cost, item.Currency, item.Notes, item.ID)
	if err != nil {
		return Item{}, err
	}
	return item, tx.Commit()
}

// RemoveItem deletes an item of a trip that the viewer may edit, and returns what it held.
// The title must be the item's own, so that a mistaken id deletes nothing.
func (s *Service) RemoveItem(ctx context.Context, viewer Viewer, tripID, itemID, title string) (Item, error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return Item{}, err
	}
	defer rollback(tx)

	if _, err := authorize(ctx, tx, viewer, tripID, Editor); err != nil {
		return Item{}, err
	}
	item, err := loadItem(ctx, tx, tripID, itemID)
	if err != nil {
		return Item{}, err
	}
	if item.Title != title {
		return Item{}, errOtherTitle
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM items WHERE id = ?`, item.ID); err != nil {
		return Item{}, err
	}
	return item, tx.Commit()
}

// Removable returns the item that RemoveItem would delete, with its trip, and changes nothing.
func (s *Service) Removable(ctx context.Context, viewer Viewer, tripID, itemID, title string) (Trip, Item, error) {
	tx, err := s.db.BeginTx(ctx, readOnly)
	if err != nil {
		return Trip{}, Item{}, err
	}
	defer rollback(tx)

	role, err := authorize(ctx, tx, viewer, tripID, Editor)
	if err != nil {
		return Trip{}, Item{}, err
	}
	item, err := loadItem(ctx, tx, tripID, itemID)
	if err != nil {
		return Trip{}, Item{}, err
	}
	if item.Title != title {
		return Trip{}, Item{}, errOtherTitle
	}
	trip, err := loadTrip(ctx, tx, tripID, role)
	return trip, item, err
}

var errOtherTitle = &InvalidError{"title", "is not the current title of that item"}

// loadItem asks for the trip too, because access was checked for that trip and no other.
func loadItem(ctx context.Context, tx *sql.Tx, tripID, itemID string) (Item, error) {
	var item Item
	err := tx.QueryRowContext(ctx,
		`SELECT id, kind, title, date, place, cost, currency, notes FROM items WHERE id = ? AND trip_id = ?`,
		itemID, tripID).Scan(item.columns()...)
	if errors.Is(err, sql.ErrNoRows) {
		return Item{}, ErrNotFound
	}
	return item, err
}

// loadItems returns a trip's items by date, with the undated ones last.
func loadItems(ctx context.Context, tx *sql.Tx, tripID string) ([]Item, error) {
	rows, err := tx.QueryContext(ctx, `
		SELECT id, kind, title, date, place, cost, currency, notes FROM items WHERE trip_id = ?
		ORDER BY date = '', date, rowid`, tripID)
	if err != nil {
		return nil, err
	}
	return collect(rows, (*Item).columns)
}

func (i *Item) columns() []any {
	return []any{&i.ID, &i.Kind, &i.Title, &i.Date, &i.Place, &i.Cost, &i.Currency, &i.Notes}
}

// apply sets the given fields and checks the item that results.
func (i *Item) apply(fields ItemFields) error {
	set(&i.Kind, fields.Kind)
	set(&i.Title, fields.Title)
	set(&i.Date, fields.Date)
	set(&i.Place, fields.Place)
	set(&i.Cost, fields.Cost)
	set(&i.Currency, fields.Currency)
	set(&i.Notes, fields.Notes)
	i.Currency = strings.ToUpper(i.Currency)

	if !slices.Contains(Kinds, i.Kind) {
		return &InvalidError{"kind", "must be one of " + strings.Join(Kinds, ", ")}
	}
	return cmp.Or(
		checkRequired("title", i.Title),
		checkDate("date", i.Date),
		checkLine("place", i.Place),
		checkCost(i.Cost, i.Currency),
		checkText("notes", i.Notes, MaxNotes),
	)
}
