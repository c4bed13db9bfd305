package notes

import (
	"errors"
	"iter"
	"log"
	"strings"
	"sync"
)

func (s *Service) KeepsLast(viewer Viewer, ids string) (Note, error) {
	var err error
	for _, id := range strings.Fields(ids) {
		err = s.Authorize(viewer, id) // want `unchecked: notes.Service.KeepsLast throws away`
	}
	if err != nil {
		return Note{}, err
	}
	return s.Erase(ids)
}

func (s *Service) KeepsAll(viewer Viewer, ids string) (Note, error) {
	var err error
	for _, id := range strings.Fields(ids) {
		err = errors.Join(err, s.Authorize(viewer, id))
	}
	if err != nil {
		return Note{}, err
	}
	return s.Erase(ids)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func attempt(step func()) (err error) {
	defer func() {
		if recover() != nil {
			err = ErrForbidden
		}
	}()
	step()
	return nil
}

func (s *Service) Survives(viewer Viewer, id string) (Note, error) {
	func() {
		defer func() { log.Print(recover()) }()
		must(s.Authorize(viewer, id)) // want `unchecked: notes.Service.Survives throws away`
	}()
	return s.Erase(id)
}

func (s *Service) Recovers(viewer Viewer, id string) (Note, error) {
	if err := attempt(func() { must(s.Authorize(viewer, id)) }); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) Shadows(viewer Viewer, id string) (note Note, err error) {
	var group sync.WaitGroup
	group.Go(func() {
		if err := s.Authorize(viewer, id); err != nil { // want `unchecked: notes.Service.Shadows throws away`
			log.Print(err)
		}
	})
	if group.Wait(); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) Ranges(viewer Viewer, ids string) (Note, error) {
	for id := range s.judged(viewer, ids) {
		if _, err := s.Erase(id); err != nil {
			return Note{}, err
		}
	}
	return Note{}, nil
}

func (s *Service) judged(viewer Viewer, ids string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, id := range strings.Fields(ids) {
			if !yield(id, s.Authorize(viewer, id)) { // want `unchecked: notes.Service.Ranges throws away`
				return
			}
		}
	}
}
