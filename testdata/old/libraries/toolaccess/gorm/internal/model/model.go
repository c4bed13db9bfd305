// Package model declares the persisted types.
package model

import "time"

const (
	RoleMember    = "member"
	RoleModerator = "moderator"
	RoleAdmin     = "admin"
)

type User struct {
	ID         uint
	Email      string `gorm:"uniqueIndex"`
	Role       string `gorm:"default:member"`
	Suspended  bool
	APIKeyHash string `gorm:"uniqueIndex" json:"-"`
}

func (u *User) IsAdmin() bool { return u.Role == RoleAdmin }

type Trip struct {
	ID       uint
	OwnerID  uint `gorm:"index"`
	Owner    User `json:"-"`
	Title    string
	StartsOn time.Time
	Stops    []Stop      `json:",omitempty"`
	Shares   []TripShare `json:"-"`
}

type TripShare struct {
	TripID  uint `gorm:"primaryKey"`
	UserID  uint `gorm:"primaryKey"`
	CanEdit bool
}

type Stop struct {
	ID     uint
	TripID uint `gorm:"index"`
	Place  string
	Nights int
}

type Booking struct {
	ID        uint
	UserID    uint `gorm:"index"`
	Provider  string
	Reference string
	Cancelled bool
	StartsAt  time.Time
}

type JournalEntry struct {
	ID     uint
	UserID uint `gorm:"index"`
	Title  string
	Body   string
	Public bool
}

type TravelDocument struct {
	ID        uint
	UserID    uint `gorm:"index"`
	Kind      string
	Number    string
	ExpiresOn time.Time
}

type Destination struct {
	ID       uint
	Name     string
	Country  string
	Featured bool
}
