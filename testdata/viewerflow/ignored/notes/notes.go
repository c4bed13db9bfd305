// Package notes has access checks that keep nobody out, and then others that do.
package notes

import (
	"database/sql"
	"errors"
	"log"
	"strings"
	"sync"
)

type Viewer struct {
	ID, TeamID string
	Staff      bool
}

type Note struct {
	Body, Owner      string
	Public, Editable bool
	Parts            []Note
}

type Service struct{ DB *sql.DB }

var ErrForbidden = errors.New("forbidden")

func (s *Service) Authorize(viewer Viewer, id string) error {
	note, err := s.load(id)
	if err != nil {
		return err
	}
	return owns(viewer, note)
}

func owns(viewer Viewer, note Note) error {
	if note.Owner != viewer.ID {
		return ErrForbidden
	}
	return nil
}

func (s *Service) load(id string) (note Note, err error) {
	err = s.DB.QueryRow(`SELECT body, owner, public FROM notes WHERE id = ?`, id).Scan(&note.Body, &note.Owner, &note.Public)
	return note, err
}

func (s *Service) loadFor(teamID, id string) (note Note, err error) {
	err = s.DB.QueryRow(`SELECT body FROM notes WHERE team_id = ? AND id = ?`, teamID, id).Scan(&note.Body)
	return note, err
}

func (s *Service) Erase(id string) (Note, error) {
	_, err := s.DB.Exec(`DELETE FROM notes WHERE id = ?`, id)
	return Note{}, err
}

func (s *Service) Logs(viewer Viewer, id string) (Note, error) {
	if err := s.Authorize(viewer, id); err != nil { // want `unchecked: notes.Service.Logs throws away the error of Service.Authorize`
		log.Print(err)
	}
	return s.Erase(id)
}

func (s *Service) Overwrites(viewer Viewer, id string) (Note, error) {
	err := s.Authorize(viewer, id) // want `unchecked: notes.Service.Overwrites throws away`
	log.Print("checked: ", err)
	if err = s.DB.Ping(); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) Spawns(viewer Viewer, id string) (Note, error) {
	go func() {
		if err := s.Authorize(viewer, id); err != nil { // want `unchecked: notes.Service.Spawns throws away`
			log.Print(err)
		}
	}()
	return s.Erase(id)
}

func (s *Service) Defers(viewer Viewer, id string) (Note, error) {
	defer s.Authorize(viewer, id) // want `unchecked: notes.Service.Defers throws away`
	return s.Erase(id)
}

func (s *Service) ChecksLast(viewer Viewer, id string) (note Note, err error) {
	defer func() { err = s.Authorize(viewer, id) }() // want `unchecked: notes.Service.ChecksLast throws away`
	return s.Erase(id)
}

func (s *Service) SortsOut(viewer Viewer, id string) (Note, error) {
	if err := s.Authorize(viewer, id); errors.Is(err, sql.ErrNoRows) { // want `unchecked: notes.Service.SortsOut throws away`
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) ReadsFirst(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if err != nil {
		return Note{}, err
	}
	if err := owns(viewer, note); err != nil { // want `unchecked: notes.Service.ReadsFirst throws away the error of owns`
		log.Print(err)
	}
	return note, nil
}

func (s *Service) Warns(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if err != nil {
		return Note{}, err
	}
	if note.Owner != viewer.ID { // want `unchecked: notes.Service.Warns goes on after it has found that the viewer has no access`
		log.Print("access denied")
	}
	return note, nil
}

func (s *Service) HasRole(viewer Viewer, id string) (Note, error) {
	if !viewer.Staff {
		return Note{}, ErrForbidden
	}
	_ = s.Authorize(viewer, id) // want `unchecked: notes.Service.HasRole throws away`
	return s.Erase(id)
}

func (s *Service) Probes(viewer Viewer, id string) (Note, error) {
	if _, err := s.loadFor(viewer.TeamID, id); err != nil { // want `unchecked: notes.Service.Probes throws away the error of Service.loadFor`
		log.Print(err)
	}
	return s.Erase(id)
}

func (s *Service) Unfiltered(viewer Viewer, id string) (Note, error) {
	if !viewer.Staff {
		return Note{}, ErrForbidden
	}
	return Note{}, s.blank(viewer.TeamID, id)
}

func (s *Service) blank(teamID, id string) error {
	_, err := s.DB.Exec(`UPDATE notes SET body = '' WHERE id = ?`, id) // want `tenant-filter: use-case "any" changes notes by its input with no tie`
	return err
}

func (s *Service) Returns(viewer Viewer, id string) (Note, error) {
	if err := s.Authorize(viewer, id); err != nil {
		log.Print(err)
		return Note{}, ErrForbidden
	}
	return s.Erase(id)
}

func (s *Service) ReturnsLater(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if note.Owner != viewer.ID {
		err = ErrForbidden
	}
	if err := errors.Join(err, s.DB.Ping()); err != nil {
		return Note{}, err
	}
	return note, nil
}

func (s *Service) UnlessPublic(viewer Viewer, id string) (Note, error) {
	note, _ := s.load(id)
	if err := owns(viewer, note); err != nil && !note.Public {
		return Note{}, err
	}
	return note, nil
}

func (s *Service) Either(viewer Viewer, id string) (Note, error) {
	if s.Authorize(viewer, id) != nil && !viewer.Staff {
		return Note{}, ErrForbidden
	}
	return s.Erase(id)
}

func (s *Service) Flags(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	note.Editable = owns(viewer, note) == nil
	return note, err
}

func (s *Service) Redacts(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if owns(viewer, note) != nil {
		note.Body = ""
	}
	return note, err
}

func (s *Service) Skips(viewer Viewer, ids string) (Note, error) {
	for _, id := range strings.Split(ids, ",") {
		if err := s.Authorize(viewer, id); err != nil {
			log.Print(err)
			continue
		}
		s.Erase(id)
	}
	return Note{}, nil
}

func (s *Service) CommitsLast(viewer Viewer, id string) (note Note, err error) {
	tx, err := s.DB.Begin()
	if err != nil {
		return Note{}, err
	}
	defer func() {
		if err = s.Authorize(viewer, id); err == nil {
			err = tx.Commit()
		}
	}()
	_, err = tx.Exec(`DELETE FROM notes WHERE id = ?`, id)
	return Note{}, err
}

func (s *Service) Awaits(viewer Viewer, id string) (Note, error) {
	var err error
	var group sync.WaitGroup
	group.Go(func() { err = s.Authorize(viewer, id) })
	if group.Wait(); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) Receives(viewer Viewer, id string) (Note, error) {
	verdict := make(chan error)
	go func() { verdict <- s.Authorize(viewer, id) }()
	if err := <-verdict; err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) Vouched(viewer Viewer, id string) (Note, error) {
	if _, err := s.loadFor(viewer.TeamID, id); err != nil {
		return Note{}, err
	}
	return Note{}, s.hide(viewer.TeamID, id)
}

func (s *Service) hide(teamID, id string) error {
	_, err := s.DB.Exec(`UPDATE notes SET public = 0 WHERE id = ?`, id)
	return err
}
