// Package drafts keeps unsaved itinerary ideas in memory.
package drafts

import (
	"crypto/rand"
	"errors"
	"sync"
)

var ErrNotFound = errors.New("draft not found")

type Draft struct {
	ID      string
	OwnerID uint
	Text    string
}

type Box struct {
	mu    sync.RWMutex
	items map[string]Draft
}

func NewBox() *Box { return &Box{items: map[string]Draft{}} }

func (b *Box) Add(ownerID uint, text string) Draft {
	b.mu.Lock()
	defer b.mu.Unlock()
	d := Draft{ID: rand.Text(), OwnerID: ownerID, Text: text}
	b.items[d.ID] = d
	return d
}

func (b *Box) Get(id string) (Draft, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	d, ok := b.items[id]
	return d, ok
}

func (b *Box) List(ownerID uint) []Draft {
	b.mu.RLock()
	defer b.mu.RUnlock()
	var out []Draft
	for _, d := range b.items {
		if d.OwnerID == ownerID {
			out = append(out, d)
		}
	}
	return out
}

func (b *Box) Append(id, text string) (Draft, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	d, ok := b.items[id] // want `unchecked-record: .*tool "append_to_draft"`
	if !ok {
		return Draft{}, ErrNotFound
	}
	d.Text += "\n" + text
	b.items[id] = d
	return d, nil
}

func (b *Box) Discard(ownerID uint, id string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if d, ok := b.items[id]; !ok || d.OwnerID != ownerID {
		return ErrNotFound
	}
	delete(b.items, id)
	return nil
}
