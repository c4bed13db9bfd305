package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mcplint/mcplint/capability"
)

const (
	defaultKeyRefresh = 15 * time.Minute
	// The pause between two fetches doubles with each that fails.
	leastPause   = time.Second
	longestPause = time.Minute
)

// issuerKeys keeps an issuer's keys. One goroutine fetches them, for all the requests that wait.
type issuerKeys struct {
	issuer
	lifetime context.Context
	refresh  time.Duration
	known    atomic.Pointer[[]key]
	start    sync.Once
	wanted   chan struct{}

	mu        sync.Mutex
	next      *fetch    // that has not begun yet
	running   *fetch    // or nil
	notBefore time.Time // of the next
	lastErr   error
}

// A fetch is one reading of the keys.
type fetch struct {
	done chan struct{}
	err  error
}

func newIssuerKeys(lifetime context.Context, opts JWTOptions) *issuerKeys {
	k := &issuerKeys{
		issuer:   issuer{url: opts.Issuer, keysURL: opts.JWKSURL, client: cmp.Or(opts.Client, http.DefaultClient)},
		lifetime: lifetime, refresh: cmp.Or(max(opts.Refresh, 0), defaultKeyRefresh),
		wanted: make(chan struct{}, 1), next: &fetch{done: make(chan struct{})},
	}
	k.known.Store(new([]key))
	return k
}

// find returns the keys that may have signed a token. If it knows none, it waits for the fetch under way, and then for a new one.
func (k *issuerKeys) find(ctx context.Context, token *jwt.Token) (any, error) {
	for isFresh := false; ; {
		if found := k.matching(token); len(found.Keys) > 0 {
			return found, nil
		} else if isFresh {
			return nil, errors.New("the issuer publishes no such signing key")
		}
		var err error
		if isFresh, err = k.await(ctx); err != nil {
			return nil, fmt.Errorf("%w: reading the keys of issuer %q: %w", capability.ErrUnavailable, k.url, err)
		}
	}
}

func (k *issuerKeys) matching(token *jwt.Token) (found jwt.VerificationKeySet) {
	id, isNamed := token.Header["kid"].(string)
	for _, key := range *k.known.Load() {
		if (!isNamed || key.id == id) && (key.algorithm == "" || key.algorithm == token.Method.Alg()) {
			found.Keys = append(found.Keys, key.public)
		}
	}
	return found
}

// await waits for a fetch, and reports whether that began after the call. During a long pause it fails at once.
func (k *issuerKeys) await(ctx context.Context) (isFresh bool, err error) {
	k.start.Do(func() { go k.keepFresh() })
	k.mu.Lock()
	awaited, pause, lastErr := cmp.Or(k.running, k.next), time.Until(k.notBefore), k.lastErr
	if isFresh = awaited == k.next; isFresh {
		select {
		case k.wanted <- struct{}{}:
		default:
		}
	}
	k.mu.Unlock()
	if isFresh && pause > leastPause {
		return false, lastErr
	}
	select {
	case <-awaited.done:
		return isFresh, awaited.err
	case <-ctx.Done():
		return false, ctx.Err()
	case <-k.lifetime.Done():
		return false, k.lifetime.Err()
	}
}

func (k *issuerKeys) keepFresh() {
	for failures := 0; ; {
		due := time.Now().Add(k.refresh)
		if failures > 0 {
			due = k.notBefore.Add(min(k.refresh, longestPause))
		}
		select {
		case <-k.wanted:
			due = k.notBefore
		case <-time.After(time.Until(due)):
		case <-k.lifetime.Done():
			return
		}
		time.Sleep(time.Until(due))
		if failures++; k.fetch(min(leastPause<<min(failures-1, 10), longestPause)) == nil {
			failures = 0
		}
	}
}

// fetch reads the keys once. If it fails, the known ones stay, and the next waits for the given pause.
func (k *issuerKeys) fetch(pause time.Duration) error {
	k.mu.Lock()
	this := k.next
	k.running, k.next = this, &fetch{done: make(chan struct{})}
	select {
	case <-k.wanted: // by one who waits for this
	default:
	}
	k.mu.Unlock()

	keys, unread, err := k.readKeys(k.lifetime)
	if err == nil {
		kept := slices.DeleteFunc(slices.Clone(*k.known.Load()), func(old key) bool { return !slices.Contains(unread, old.id) })
		k.known.Store(new(append(keys, kept...)))
		pause = leastPause
	}

	k.mu.Lock()
	k.running, k.notBefore, k.lastErr, this.err = nil, time.Now().Add(pause), err, err
	k.mu.Unlock()
	close(this.done)
	return err
}
