package files

import "os"

type Store struct{}

func (Store) Read(actor, name string) ([]byte, error) { return os.ReadFile(actor + "/" + name) }

func (Store) ReadAny(actor, name string) ([]byte, error) { return os.ReadFile(name) } // want `unchecked: files.Store.ReadAny`
