// Package repo wraps the database.
package repo

import "gorm.io/gorm"

var ErrNotFound = gorm.ErrRecordNotFound

func ForUser(id uint) func(*gorm.DB) *gorm.DB {
	return func(db *gorm.DB) *gorm.DB { return db.Where("user_id = ?", id) }
}

func VisibleTo(id uint) func(*gorm.DB) *gorm.DB {
	return func(db *gorm.DB) *gorm.DB {
		return db.Where("(trips.owner_id = ? OR trips.id IN (SELECT trip_id FROM trip_shares WHERE user_id = ?))", id, id)
	}
}

func Page(n int) func(*gorm.DB) *gorm.DB {
	return func(db *gorm.DB) *gorm.DB { return db.Offset(max(n-1, 0) * 50).Limit(50) }
}

func changed(res *gorm.DB) error {
	if res.Error != nil {
		return res.Error
	}
	if res.RowsAffected == 0 {
		return ErrNotFound
	}
	return nil
}
