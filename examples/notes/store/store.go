// Package store keeps each note in a file.
package store

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/mcplint/mcplint/capability"
)

// The permissions.
const (
	Read  capability.Permission = "notes:read"
	Write capability.Permission = "notes:write"
)

// Viewer is the user for whom a method acts.
type Viewer struct{ Name string }

// A Note belongs to one user.
type Note struct {
	Owner string `json:"owner"`
	Text  string `json:"text"`
}

// A Store is a folder of notes.
type Store struct{ Dir string }

func (s *Store) path(id string) string { return filepath.Join(s.Dir, filepath.Base(id)) }

// Load returns anyone's note.
func (s *Store) Load(id string) (note Note, err error) {
	file, err := os.OpenInRoot(s.Dir, id)
	if err == nil {
		defer file.Close()
		err = json.NewDecoder(file).Decode(&note)
	}
	return note, err
}

// Get returns one of the viewer's notes.
func (s *Store) Get(viewer Viewer, id string) (Note, error) {
	note, err := s.Load(id)
	if err != nil || note.Owner != viewer.Name {
		return Note{}, capability.ErrForbidden
	}
	return note, nil
}

// List returns the ids of the viewer's notes, and tidies the empty ones away.
func (s *Store) List(viewer Viewer) (ids []string, err error) {
	files, err := os.ReadDir(s.Dir)
	for _, file := range files {
		if note, err := s.Get(viewer, file.Name()); err == nil && note.Text == "" {
			_ = os.Remove(s.path(file.Name()))
		} else if err == nil {
			ids = append(ids, file.Name())
		}
	}
	return ids, err
}

// Delete removes a note.
func (s *Store) Delete(viewer Viewer, id string) error {
	log.Printf("%s deletes %q", viewer.Name, id)
	return os.Remove(s.path(id))
}
