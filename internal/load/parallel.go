package load

import (
	"runtime"
	"sync"
)

// forEach calls f on all items, as many at a time as there are processors.
func forEach[T any](items []T, f func(T)) {
	var wg sync.WaitGroup
	cpu := newSemaphore()
	for _, item := range items {
		cpu <- struct{}{}
		wg.Go(func() {
			defer func() { <-cpu }()
			f(item)
		})
	}
	wg.Wait()
}

// A semaphore bounds work that holds much memory. Its holders must not wait for each other.
type semaphore chan struct{}

func newSemaphore() semaphore { return make(semaphore, runtime.GOMAXPROCS(0)) }

func (s semaphore) do(f func()) {
	s <- struct{}{}
	defer func() { <-s }()
	f()
}

// A memo computes each key's value once. The zero memo is ready for use.
type memo[K comparable, V any] struct{ entries sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() V)()
}
