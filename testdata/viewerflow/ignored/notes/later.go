package notes

import (
	"errors"
	"iter"
	"log"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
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

func (s *Service) Signals(viewer Viewer, id string) (Note, error) {
	allowed := make(chan struct{})
	go func() {
		if s.Authorize(viewer, id) == nil {
			close(allowed)
		}
	}()
	select {
	case <-allowed:
		return s.Erase(id)
	case <-time.After(time.Second):
		return Note{}, ErrForbidden
	}
}

func (s *Service) GroupLogs(viewer Viewer, id string) (Note, error) {
	var group errgroup.Group
	group.Go(func() error {
		if err := s.Authorize(viewer, id); err != nil { // want `unchecked: notes.Service.GroupLogs throws away`
			log.Print(err)
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) GroupReturns(viewer Viewer, id string) (Note, error) {
	var group errgroup.Group
	group.Go(func() error { return s.Authorize(viewer, id) })
	if err := group.Wait(); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) may(viewer Viewer, id string) bool {
	note, err := s.load(id)
	return err == nil && note.Owner == viewer.ID
}

func (s *Service) MayLast(viewer Viewer, ids string) (Note, error) {
	ok := false
	for _, id := range strings.Fields(ids) {
		ok = s.may(viewer, id) // want `unchecked: notes.Service.MayLast goes on after Service.may has said`
	}
	if !ok {
		return Note{}, ErrForbidden
	}
	return s.Erase(ids)
}

func (s *Service) MayAll(viewer Viewer, ids string) (Note, error) {
	ok := true
	for _, id := range strings.Fields(ids) {
		ok = ok && s.may(viewer, id)
	}
	if !ok {
		return Note{}, ErrForbidden
	}
	return s.Erase(ids)
}

func (s *Service) MayLogs(viewer Viewer, id string) (Note, error) {
	if !s.may(viewer, id) { // want `unchecked: notes.Service.MayLogs goes on`
		log.Print("not the owner")
	}
	return s.Erase(id)
}

func mustOwn(viewer Viewer, note Note) {
	if note.Owner != viewer.ID { // want `unchecked: notes.Service.LosesPanic`
		panic(ErrForbidden)
	}
}

func catch(step func()) error {
	var err error
	defer func() {
		if recover() != nil {
			err = ErrForbidden
		}
	}()
	step()
	return err
}

func (s *Service) LosesPanic(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if err != nil {
		return Note{}, err
	}
	if err := catch(func() { mustOwn(viewer, note) }); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) KeepsPanic(viewer Viewer, id string) (Note, error) {
	note, err := s.load(id)
	if err != nil {
		return Note{}, err
	}
	if err := attempt(func() { mustOwn(viewer, note) }); err != nil {
		return Note{}, err
	}
	return s.Erase(id)
}

func (s *Service) Breaks(viewer Viewer, ids string) (Note, error) {
	var all Note
	for _, id := range strings.Fields(ids) {
		note, _ := s.load(id)
		switch err := owns(viewer, note); { // want `unchecked: notes.Service.Breaks throws away`
		case errors.Is(err, ErrForbidden):
			break
		case err != nil:
			return Note{}, err
		}
		all.Parts = append(all.Parts, note)
	}
	return all, nil
}

func (s *Service) Continues(viewer Viewer, ids string) (Note, error) {
	var all Note
	for _, id := range strings.Fields(ids) {
		note, _ := s.load(id)
		switch err := owns(viewer, note); {
		case errors.Is(err, ErrForbidden):
			continue
		case err != nil:
			return Note{}, err
		}
		all.Parts = append(all.Parts, note)
	}
	return all, nil
}

func (s *Service) ListsAll(viewer Viewer, ids string) (Note, error) {
	var all []Note
	for _, id := range strings.Fields(ids) {
		note, _ := s.load(id)
		if note.Owner != viewer.ID { // want `unchecked: notes.Service.ListsAll goes on`
			log.Print("skipping ", id)
		}
		all = append(all, note)
	}
	return Note{Parts: all}, nil
}

func (s *Service) ListsTitles(viewer Viewer, ids string) (Note, error) {
	var all []Note
	for _, id := range strings.Fields(ids) {
		note, _ := s.load(id)
		if owns(viewer, note) != nil {
			note.Body = ""
		}
		all = append(all, note)
	}
	return Note{Parts: all}, nil
}
