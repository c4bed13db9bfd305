package planner

import (
	"context"

	"gorm.io/gorm"

	"example.com/libraries/toolaccess/gorm/internal/model"
)

// Site manages accounts and the destination catalogue.
type Site struct{ DB *gorm.DB }

func (s *Site) Destination(ctx context.Context, id uint) (model.Destination, error) {
	var d model.Destination
	err := s.DB.WithContext(ctx).First(&d, id).Error
	return d, err
}

func (s *Site) Feature(ctx context.Context, id uint, on bool) error {
	return s.DB.WithContext(ctx).Model(&model.Destination{}).Where("id = ?", id).Update("featured", on).Error
}

func (s *Site) AddDestination(ctx context.Context, name, country string) (model.Destination, error) {
	d := model.Destination{Name: name, Country: country}
	err := s.DB.WithContext(ctx).Create(&d).Error
	return d, err
}

func (s *Site) RemoveDestination(ctx context.Context, id uint) error {
	return s.DB.WithContext(ctx).Delete(&model.Destination{}, id).Error
}

func (s *Site) Accounts(ctx context.Context) ([]model.User, error) {
	var users []model.User
	err := s.DB.WithContext(ctx).Order("email").Find(&users).Error
	return users, err
}

func (s *Site) Suspend(ctx context.Context, userID uint) error {
	return s.DB.WithContext(ctx).Model(&model.User{}).Where("id = ?", userID).Update("suspended", true).Error
}
