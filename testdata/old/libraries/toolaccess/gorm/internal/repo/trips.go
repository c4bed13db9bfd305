package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/libraries/toolaccess/gorm/internal/model"
)

type Trips struct{ DB *gorm.DB }

func (r *Trips) List(ctx context.Context, userID uint, page int) ([]model.Trip, error) {
	var trips []model.Trip
	err := r.DB.WithContext(ctx).Scopes(VisibleTo(userID), Page(page)).Order("starts_on").Find(&trips).Error
	return trips, err
}

func (r *Trips) Visible(ctx context.Context, userID, id uint) (*model.Trip, error) {
	var trip model.Trip
	if err := r.DB.WithContext(ctx).Scopes(VisibleTo(userID)).Preload("Stops").First(&trip, id).Error; err != nil {
		return nil, err
	}
	return &trip, nil
}

func (r *Trips) WithShares(ctx context.Context, id uint) (*model.Trip, error) {
	var trip model.Trip
	if err := r.DB.WithContext(ctx).Preload("Shares").First(&trip, id).Error; err != nil {
		return nil, err
	}
	return &trip, nil
}

func (r *Trips) WithStops(ctx context.Context, id uint) (*model.Trip, error) {
	var trip model.Trip
	if err := r.DB.WithContext(ctx).Preload("Stops").Where("id = ?", id).Take(&trip).Error; err != nil { // want `unchecked-record: .*tool "duplicate_trip"`
		return nil, err
	}
	return &trip, nil
}

func (r *Trips) Create(ctx context.Context, trip *model.Trip) error {
	return r.DB.WithContext(ctx).Create(trip).Error
}

func (r *Trips) AppendStop(ctx context.Context, trip *model.Trip, stop *model.Stop) error {
	return r.DB.WithContext(ctx).Model(trip).Association("Stops").Append(stop)
}

func (r *Trips) DeleteStop(ctx context.Context, stopID uint) error {
	return changed(r.DB.WithContext(ctx).Delete(&model.Stop{}, stopID)) // want `unchecked-record: .*tool "remove_stop"`
}

func (r *Trips) SetNights(ctx context.Context, tripID, stopID uint, nights int) error {
	return changed(r.DB.WithContext(ctx).Model(&model.Stop{}).
		Where(map[string]any{"id": stopID, "trip_id": tripID}).Update("nights", nights))
}

func (r *Trips) SaveShare(ctx context.Context, share model.TripShare) error {
	return r.DB.WithContext(ctx).Save(&share).Error
}

func (r *Trips) Delete(ctx context.Context, id uint) error {
	return changed(r.DB.WithContext(ctx).Delete(&model.Trip{}, id)) // want `identity-from-argument: .*tool "delete_trip"`
}
