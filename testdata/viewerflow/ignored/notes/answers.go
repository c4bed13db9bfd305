package notes

import (
	"errors"
	"fmt"
	"log"
	"strings"
)

func (s *Service) level(viewer Viewer, id string) (int, error) {
	note, err := s.load(id)
	if err != nil {
		return 0, err
	} else if note.Owner != viewer.ID {
		return 0, ErrForbidden
	}
	return 1, nil
}

func (s *Service) can(viewer Viewer, id string) (bool, error) {
	_, err := s.level(viewer, id)
	if errors.Is(err, ErrForbidden) {
		return false, nil
	}
	return err == nil, err
}

func (s *Service) DropsAnswer(viewer Viewer, id string) (Note, error) {
	if _, err := s.can(viewer, id); err != nil { // want `unchecked: notes.Service.DropsAnswer goes on after Service.can has said`
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) HeedsAnswer(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if ok, _ := s.can(viewer, id); !ok {
		note.Body = ""
	}
	return note, err
}

func refusal(id string) error { return fmt.Errorf("%s: %w", id, ErrForbidden) }

func (s *Service) DropsRefusal(viewer Viewer, id string) (Note, error) {
	if note, _ := s.load(id); note.Owner != viewer.ID { // want `unchecked: notes.Service.DropsRefusal goes on`
		refusal(id)
	}
	return s.Erase(id)
}

func (s *Service) KeepsLastLevel(viewer Viewer, ids string) (note Note, err error) {
	for _, id := range strings.Fields(ids) {
		_, err = s.level(viewer, id) // want `unchecked: notes.Service.KeepsLastLevel throws away`
	}
	if err != nil {
		return Note{}, err
	}
	return s.Erase(ids)
}

func (s *Service) ChecksParent(viewer Viewer, ids string) (Note, error) {
	for _, id := range strings.Fields(ids) {
		note, _ := s.load(id)
		if err := s.Authorize(viewer, note.Body); err != nil { // want `unchecked: notes.Service.ChecksParent throws away`
			log.Print(err)
		}
		if _, err := s.Erase(id); err != nil {
			return Note{}, err
		}
	}
	return Note{}, nil
}

func (s *Service) Signs(viewer Viewer, id string) (Note, error) { // want `unchecked: notes.Service.Signs`
	result, err := s.DB.Exec(`UPDATE notes SET signed_by = ? WHERE id = ?`, viewer.ID, id)
	if err != nil {
		return Note{}, err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return Note{}, errors.New("no such note")
	}
	return Note{}, nil
}

func (s *Service) exists(viewer Viewer, id string) (ok bool, err error) {
	err = s.DB.QueryRow(`SELECT EXISTS (SELECT 1 FROM notes WHERE id = ? AND owner = ?)`, id, viewer.ID).Scan(&ok)
	return ok, err
}

func (s *Service) WantsBoth(viewer Viewer, id string) (Note, error) {
	if ok, err := s.exists(viewer, id); err != nil && !ok { // want `unchecked: notes.Service.WantsBoth goes on after Service.exists`
		return Note{}, ErrForbidden
	}
	return s.load(id)
}

func (s *Service) WantsEither(viewer Viewer, id string) (Note, error) {
	if ok, err := s.exists(viewer, id); err != nil || !ok {
		return Note{}, ErrForbidden
	}
	return s.load(id)
}

func (s *Service) isBarred(viewer Viewer, id string) bool {
	note, err := s.load(id)
	return err != nil || note.Owner != viewer.ID
}

func (s *Service) Bars(viewer Viewer, id string) (Note, error) {
	if s.isBarred(viewer, id) {
		return Note{}, ErrForbidden
	}
	return s.Erase(id)
}

func (s *Service) Tells(viewer Viewer, id string) (Note, error) {
	ok, err := s.exists(viewer, id)
	if err != nil {
		return Note{}, err
	}
	note, err := s.load(id) // want `unchecked-record: use-case "any" reads notes by its input with no tie`
	return Note{Public: note.Public, Editable: ok}, err
}

func (s *Service) Ranks(viewer Viewer, id string) (Note, error) {
	rank := "reader"
	if ok, _ := s.exists(viewer, id); ok {
		rank = "author"
	}
	_, err := s.DB.Exec(`INSERT INTO remarks (note, owner, rank) VALUES (?, ?, ?)`, id, viewer.ID, rank)
	return Note{}, err
}
