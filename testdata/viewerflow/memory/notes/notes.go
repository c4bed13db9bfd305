package notes

import (
	"context"
	"errors"
	"log"
	"slices"
)

type Viewer struct{ ID string }

type Note struct {
	Owner, Text, Editor string
	Readers             []string
}

type Service struct {
	notes  map[string]*Note
	all    []Note
	drafts map[string]string
	admins map[string]bool
	colors map[string]string
	audit  []string
}

func New() *Service {
	return &Service{notes: map[string]*Note{}, drafts: map[string]string{}, admins: map[string]bool{}, colors: map[string]string{"red": "#f00"}}
}

var errDenied = errors.New("denied")

func (s *Service) Logs(_ context.Context, viewer Viewer, id string) (string, error) { // want `unchecked: notes.Service.Logs`
	log.Printf("%s reads %s", viewer.ID, id)
	s.audit = append(s.audit, viewer.ID)
	return s.notes[id].Text, nil
}

func (s *Service) Stamps(_ context.Context, viewer Viewer, id string) (string, error) { // want `unchecked: notes.Service.Stamps only records`
	note := s.notes[id]
	note.Text, note.Editor = "", viewer.ID
	return "", nil
}

func (s *Service) Compares(_ context.Context, viewer Viewer, id string) (string, error) {
	if note := s.notes[id]; note.Owner == viewer.ID {
		return note.Text, nil
	}
	return "", errDenied
}

func (s *Service) Contains(_ context.Context, viewer Viewer, id string) (string, error) {
	if !slices.Contains(s.notes[id].Readers, viewer.ID) {
		return "", errDenied
	}
	return s.notes[id].Text, nil
}

func (s *Service) Filters(_ context.Context, viewer Viewer, _ string) (string, error) {
	return slices.DeleteFunc(slices.Clone(s.all), func(n Note) bool { return n.Owner != viewer.ID })[0].Text, nil
}

func (s *Service) Loops(_ context.Context, viewer Viewer, _ string) (text string, _ error) {
	for _, note := range s.all {
		if note.Owner == viewer.ID {
			text += note.Text
		}
	}
	return text, nil
}

func (s *Service) Keys(_ context.Context, viewer Viewer, _ string) (string, error) {
	return s.drafts[viewer.ID], nil
}

func (s *Service) Saves(_ context.Context, viewer Viewer, text string) (string, error) {
	s.drafts[viewer.ID], s.admins[text] = text, false
	return "", nil
}

func (s *Service) Members(_ context.Context, viewer Viewer, id string) (string, error) {
	if _, ok := s.admins[viewer.ID]; !ok {
		return "", errDenied
	}
	return s.notes[id].Text, nil
}

func (s *Service) Creates(_ context.Context, viewer Viewer, id string) (string, error) {
	if s.notes[id] != nil {
		return "", errors.New("taken")
	}
	s.notes[id] = &Note{Owner: viewer.ID}
	s.all = append(s.all, *s.notes[id])
	return id, nil
}

func (s *Service) Text(id string) string { return s.notes[id].Text }

func (s *Service) Color(name string) string { return s.colors[name] }
