package mcpadapter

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
)

// An ApprovalStore remembers the questions that stateless clients (protocol
// 2026-07-28) have been asked and have not answered yet.
type ApprovalStore interface {
	// Put keeps the question until its expiry.
	Put(context.Context, Question) error
	// Take removes the question and reports whether it was there. Of all calls for
	// one Key, on all replicas, at most one may report true.
	Take(context.Context, Question) (bool, error)
}

// A Question is a request for approval that awaits its answer.
type Question struct {
	Key    string // a digest of the user, the tool, the arguments and a nonce
	User   string // the token's subject, for a limit per user
	Expiry time.Time
}

// questions issues and redeems request states. A state is only a handle: it needs
// no signature, because any change to it or to the call gives an unknown key.
type questions struct {
	store   ApprovalStore
	timeout time.Duration
}

func newQuestions(store ApprovalStore, timeout time.Duration) questions {
	if store == nil {
		store = &memoryStore{open: map[string][]Question{}}
	}
	return questions{store, cmp.Or(timeout, defaultApprovalTimeout)}
}

// A subject is what an approval is good for. The message names the tool.
type subject struct{ user, message, arguments string }

func (s subject) question(state string) Question {
	key := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q", state, s.user, s.message, s.arguments))
	q := Question{Key: fmt.Sprintf("%x", key), User: s.user}
	expiry, _, _ := strings.Cut(state, ".")
	if millis, err := strconv.ParseInt(expiry, 10, 64); err == nil { // else its key is unknown too
		q.Expiry = time.UnixMilli(millis)
	}
	return q
}

func (q questions) open(ctx context.Context, about subject) (state string, err error) {
	state = fmt.Sprintf("%d.%s", time.Now().Add(q.timeout).UnixMilli(), rand.Text())
	return state, q.store.Put(ctx, about.question(state))
}

func (q questions) close(ctx context.Context, about subject, state string) error {
	question := about.question(state)
	wasOpen, err := q.store.Take(ctx, question)
	if err != nil {
		return err
	}
	switch {
	case !question.Expiry.IsZero() && time.Now().After(question.Expiry):
		return errNoAnswer
	case !wasOpen:
		return errUnknownState
	}
	return nil
}

// maxOpenQuestions bounds the memory that one user can hold. Past it, that
// user's oldest question lapses.
const maxOpenQuestions = 256

type memoryStore struct {
	mu        sync.Mutex
	open      map[string][]Question // by user, oldest first
	nextSweep time.Time
}

func (m *memoryStore) Put(_ context.Context, q Question) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now := time.Now(); now.After(m.nextSweep) {
		for user := range m.open {
			m.remove(user, func(old Question) bool { return now.After(old.Expiry) })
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

func (m *memoryStore) Take(_ context.Context, q Question) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.remove(q.User, func(open Question) bool { return open.Key == q.Key }), nil
}

func (m *memoryStore) remove(user string, matches func(Question) bool) (removed bool) {
	before := len(m.open[user])
	kept := slices.DeleteFunc(m.open[user], matches)
	m.open[user] = kept
	if len(kept) == 0 {
		delete(m.open, user)
	}
	return len(kept) < before
}
