// Package planner holds the rules for trips and for running the site.
package planner

import (
	"context"
	"errors"

	"example.com/libraries/toolaccess/gorm/internal/model"
	"example.com/libraries/toolaccess/gorm/internal/repo"
)

var ErrDenied = errors.New("not allowed")

type Service struct{ Trips *repo.Trips }

func mayEdit(u *model.User, trip *model.Trip) bool {
	if trip.OwnerID == u.ID || u.IsAdmin() {
		return true
	}
	for _, s := range trip.Shares {
		if s.UserID == u.ID && s.CanEdit {
			return true
		}
	}
	return false
}

func (s *Service) Editable(ctx context.Context, u *model.User, id uint) (*model.Trip, error) {
	trip, err := s.Trips.WithShares(ctx, id)
	if err != nil {
		return nil, err
	}
	if !mayEdit(u, trip) {
		return nil, ErrDenied
	}
	return trip, nil
}

func (s *Service) AddStop(ctx context.Context, u *model.User, tripID uint, place string, nights int) (*model.Stop, error) {
	trip, err := s.Editable(ctx, u, tripID)
	if err != nil {
		return nil, err
	}
	stop := &model.Stop{Place: place, Nights: nights}
	return stop, s.Trips.AppendStop(ctx, trip, stop)
}

func (s *Service) RemoveStop(ctx context.Context, u *model.User, tripID, stopID uint) error {
	if _, err := s.Editable(ctx, u, tripID); err != nil {
		return err
	}
	return s.Trips.DeleteStop(ctx, stopID)
}

func (s *Service) SetNights(ctx context.Context, u *model.User, tripID, stopID uint, nights int) error {
	if _, err := s.Editable(ctx, u, tripID); err != nil {
		return err
	}
	return s.Trips.SetNights(ctx, tripID, stopID, nights)
}

func (s *Service) Share(ctx context.Context, u *model.User, tripID, withUser uint, canEdit bool) error {
	trip, err := s.Trips.WithShares(ctx, tripID)
	if err != nil {
		return err
	}
	if trip.OwnerID != u.ID {
		return ErrDenied
	}
	return s.Trips.SaveShare(ctx, model.TripShare{TripID: trip.ID, UserID: withUser, CanEdit: canEdit})
}

func (s *Service) Duplicate(ctx context.Context, u *model.User, id uint) (*model.Trip, error) {
	src, err := s.Trips.WithStops(ctx, id)
	if err != nil {
		return nil, err
	}
	dup := &model.Trip{OwnerID: u.ID, Title: "Copy of " + src.Title, StartsOn: src.StartsOn}
	for _, stop := range src.Stops {
		dup.Stops = append(dup.Stops, model.Stop{Place: stop.Place, Nights: stop.Nights})
	}
	return dup, s.Trips.Create(ctx, dup)
}

func (s *Service) Delete(ctx context.Context, userID uint, role string, id uint) error {
	trip, err := s.Trips.WithShares(ctx, id)
	if err != nil {
		return err
	}
	if role != model.RoleAdmin && trip.OwnerID != userID {
		return ErrDenied
	}
	return s.Trips.Delete(ctx, trip.ID)
}
