package store

import "os"

type Viewer struct{ ID string }

type Store struct{}

func (Store) Delete(_ Viewer, name string) error { return os.Remove(name) }
