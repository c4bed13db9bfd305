package serve

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mcplint/mcplint/capability"
)

const defaultApprovalTimeout = 5 * time.Minute

// Questions issues and redeems request states. A state is only a handle: it needs
// no signature, because any change to it or to the call gives an unknown key.
type Questions struct {
	store   capability.ApprovalStore
	timeout time.Duration
}

// NewQuestions takes a nil store and a zero timeout for the defaults.
func NewQuestions(store capability.ApprovalStore, timeout time.Duration) Questions {
	if store == nil {
		store = &memoryStore{open: map[string][]capability.Question{}}
	}
	return Questions{store, cmp.Or(timeout, defaultApprovalTimeout)}
}

// A subject is what an approval is good for. The message names the tool.
type subject struct{ user, message, arguments string }

func (s subject) question(state string) capability.Question {
	key := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q", state, s.user, s.message, s.arguments))
	q := capability.Question{Key: fmt.Sprintf("%x", key), User: s.user}
	expiry, _, _ := strings.Cut(state, ".")
	if millis, err := strconv.ParseInt(expiry, 10, 64); err == nil { // else its key is unknown too
		q.Expiry = time.UnixMilli(millis)
	}
	return q
}

func (q Questions) open(ctx context.Context, about subject) (state string, err error) {
	state = fmt.Sprintf("%d.%s", time.Now().Add(q.timeout).UnixMilli(), rand.Text())
	return state, q.store.Put(ctx, about.question(state))
}

func (q Questions) close(ctx context.Context, about subject, state string) error {
	question := about.question(state)
	wasOpen, err := q.store.Take(ctx, question)
	if err != nil {
		return err
	}
	switch {
	case !question.Expiry.IsZero() && time.Now().After(question.Expiry):
		return ErrNoAnswer
	case !wasOpen:
		return ErrUnknownState
	}
	return nil
}

// maxOpenQuestions bounds the memory that one user can hold. Past it, that
// user's oldest question lapses.
const maxOpenQuestions = 256

type memoryStore struct {
	mu        sync.Mutex
	open      map[string][]capability.Question // by user, oldest first
	nextSweep time.Time
}

func (m *memoryStore) Put(_ context.Context, q capability.Question) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now := time.Now(); now.After(m.nextSweep) {
		for user := range m.open {
			m.remove(user, func(old capability.Question) bool { return now.After(old.Expiry) })
		}
		m.nextSweep = q.Expiry
	}
	open := m.open[q.User]
	if len(open) == maxOpenQuestions {
		open = open[1:]
	}
	m.open[q.User] = append(open, q)
	return nil
}

func (m *memoryStore) Take(_ context.Context, q capability.Question) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.remove(q.User, func(open capability.Question) bool { return open.Key == q.Key }), nil
}

func (m *memoryStore) remove(user string, matches func(capability.Question) bool) (removed bool) {
	before := len(m.open[user])
	kept := slices.DeleteFunc(m.open[user], matches)
	m.open[user] = kept
	if len(kept) == 0 {
		delete(m.open, user)
	}
	return len(kept) < before
}
