// Package registry knows nothing of any SDK.
package registry

import "sync"

type Definition struct {
	ID       string
	ReadOnly bool
}

type Tool interface {
	Definition() Definition
	Call() error
}

var (
	mu    sync.Mutex
	tools = map[string]Tool{}
)

func Register(t Tool) {
	mu.Lock()
	defer mu.Unlock()
	tools[t.Definition().ID] = t
}

func Each(f func(Tool)) {
	for _, t := range tools {
		f(t)
	}
}
