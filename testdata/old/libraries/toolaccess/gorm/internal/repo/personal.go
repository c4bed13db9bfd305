package repo

import (
	"context"
	"time"

	"gorm.io/gorm"

	"example.com/libraries/toolaccess/gorm/internal/model"
)

type Bookings struct{ DB *gorm.DB }

func (r *Bookings) List(ctx context.Context, userID uint) ([]model.Booking, error) {
	var rows []model.Booking
	err := r.DB.WithContext(ctx).Where(&model.Booking{UserID: userID}).Find(&rows).Error
	return rows, err
}

func (r *Bookings) Get(ctx context.Context, userID, id uint) (model.Booking, error) {
	var b model.Booking
	err := r.DB.WithContext(ctx).Where(&model.Booking{UserID: userID}).First(&b, id).Error
	return b, err
}

func (r *Bookings) Between(ctx context.Context, from, to time.Time) ([]model.Booking, error) {
	var rows []model.Booking
	err := r.DB.WithContext(ctx).Where("starts_at BETWEEN ? AND ?", from, to). // want `tenant-filter: .*tool "upcoming_bookings"`
		Where("cancelled = ?", false).Order("starts_at").Find(&rows).Error
	return rows, err
}

func (r *Bookings) Search(ctx context.Context, userID uint, term string) ([]model.Booking, error) {
	db := r.DB.WithContext(ctx)
	like := "%" + term + "%"
	var rows []model.Booking
	err := db.Where("user_id = ?", userID).
		Where(db.Where("provider LIKE ?", like).Or("reference LIKE ?", like)).
		Find(&rows).Error
	return rows, err
}

func (r *Bookings) Cancel(ctx context.Context, userID, id uint) error {
	return r.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var b model.Booking
		if err := tx.Where("id = ? AND user_id = ?", id, userID).Find(&b).Error; err != nil {
			return err
		}
		if b.Cancelled {
			return nil
		}
		return tx.Model(&model.Booking{}).Where("id = ?", id).Update("cancelled", true).Error // want `unchecked-record: .*tool "cancel_booking"`
	})
}

func (r *Bookings) Reschedule(ctx context.Context, userID, id uint, at time.Time) error {
	return r.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var n int64
		if err := tx.Model(&model.Booking{}).Where("id = ? AND user_id = ?", id, userID).Count(&n).Error; err != nil {
			return err
		}
		if n == 0 {
			return ErrNotFound
		}
		return tx.Model(&model.Booking{}).Where("id = ?", id).Update("starts_at", at).Error
	})
}

type Journal struct{ DB *gorm.DB }

func (r *Journal) List(ctx context.Context, userID uint) ([]model.JournalEntry, error) {
	var rows []model.JournalEntry
	err := r.DB.WithContext(ctx).Scopes(ForUser(userID)).Find(&rows).Error
	return rows, err
}

func (r *Journal) Get(ctx context.Context, id uint) (model.JournalEntry, error) {
	var e model.JournalEntry
	err := r.DB.WithContext(ctx).First(&e, id).Error
	return e, err
}

func (r *Journal) Feed(ctx context.Context, userID uint, page int) ([]model.JournalEntry, error) {
	var rows []model.JournalEntry
	err := r.DB.WithContext(ctx).Where("user_id = ?", userID).Or("public = ?", true).
		Order("id DESC").Scopes(Page(page)).Find(&rows).Error
	return rows, err
}

func (r *Journal) Search(ctx context.Context, userID uint, term string) ([]model.JournalEntry, error) {
	like := "%" + term + "%"
	var rows []model.JournalEntry
	err := r.DB.WithContext(ctx).Where("user_id = ?", userID). // want `tenant-filter: .*tool "search_journal"`
		Where("title LIKE ?", like).Or("body LIKE ?", like).
		Limit(50).Find(&rows).Error
	return rows, err
}

func (r *Journal) Add(ctx context.Context, e *model.JournalEntry) error {
	return r.DB.WithContext(ctx).Create(e).Error // want `identity-from-argument: .*tool "write_journal_entry"`
}

type Documents struct{ DB *gorm.DB }

func (r *Documents) List(ctx context.Context, userID uint) ([]model.TravelDocument, error) {
	var rows []model.TravelDocument
	err := r.DB.WithContext(ctx).Scopes(ForUser(userID)).Order("expires_on").Find(&rows).Error // want `identity-from-argument: .*tool "list_documents"`
	return rows, err
}
