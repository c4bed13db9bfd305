package store

import "time"

type Property struct {
	ID       int64  `db:"id" json:"id"`
	AgencyID int64  `db:"agency_id" json:"agency_id"`
	Name     string `db:"name" json:"name"`
	Address  string `db:"address" json:"address"`
	Archived bool   `db:"archived" json:"archived"`
}

type Unit struct {
	ID         int64  `db:"id" json:"id"`
	PropertyID int64  `db:"property_id" json:"property_id"`
	Label      string `db:"label" json:"label"`
	Bedrooms   int    `db:"bedrooms" json:"bedrooms"`
}

type Lease struct {
	ID        int64     `db:"id" json:"id"`
	AgencyID  int64     `db:"agency_id" json:"agency_id"`
	UnitID    int64     `db:"unit_id" json:"unit_id"`
	Resident  string    `db:"resident" json:"resident"`
	RentCents int64     `db:"rent_cents" json:"rent_cents"`
	EndsOn    time.Time `db:"ends_on" json:"ends_on"`
	Status    string    `db:"status" json:"status"`
}

type Applicant struct {
	ID       int64  `db:"id" json:"id"`
	AgencyID int64  `db:"agency_id" json:"agency_id"`
	Name     string `db:"name" json:"name"`
	Email    string `db:"email" json:"email"`
	Status   string `db:"status" json:"status"`
}

type Inspection struct {
	ID         int64  `db:"id" json:"id"`
	AgencyID   int64  `db:"agency_id" json:"agency_id"`
	Title      string `db:"title" json:"title"`
	AssigneeID *int64 `db:"assignee_id" json:"assignee_id"`
}

type InspectionItem struct {
	ID           int64  `db:"id" json:"id"`
	InspectionID int64  `db:"inspection_id" json:"inspection_id"`
	Room         string `db:"room" json:"room"`
	Grade        string `db:"grade" json:"grade"`
}

type Vendor struct {
	ID       int64  `db:"id" json:"id"`
	AgencyID int64  `db:"agency_id" json:"agency_id"`
	Name     string `db:"name" json:"name"`
	Trade    string `db:"trade" json:"trade"`
	IsPublic bool   `db:"is_public" json:"is_public"`
}

type Expense struct {
	ID          int64     `db:"id" json:"id"`
	AgencyID    int64     `db:"agency_id" json:"agency_id"`
	CreatedBy   int64     `db:"created_by" json:"created_by"`
	Category    string    `db:"category" json:"category"`
	AmountCents int64     `db:"amount_cents" json:"amount_cents"`
	Status      string    `db:"status" json:"status"`
	CreatedAt   time.Time `db:"created_at" json:"created_at"`
}
