package project

import (
	"path/filepath"
	"sync"
)

// maxKept bounds the modules that an opener keeps, since an editor may run for weeks.
const maxKept = 64

// A reading is a module, and the [Digest] of the files that it came from.
type reading struct {
	module *Module
	digest string
}

// Modules finds the main module that holds a folder.
type Modules func(dir string) (*Module, error)

// Snapshot returns a function that looks at each module's files only once, so that one piece of work sees one state of them.
func (o *Opener) Snapshot() Modules {
	var seen sync.Map // root → func() (*Module, error)
	return func(dir string) (*Module, error) {
		root, err := Root(dir)
		if err != nil {
			return nil, err
		}
		open, _ := seen.LoadOrStore(root, sync.OnceValues(func() (*Module, error) { return o.Holding(root) }))
		return open.(func() (*Module, error))()
	}
}

// Holding returns the module that holds a folder, as its files are now. It parses them again only if they have changed.
func (o *Opener) Holding(dir string) (*Module, error) {
	root, err := Root(dir)
	if err != nil {
		return nil, err
	}
	digest := Digest(root)
	o.mu.Lock()
	defer o.mu.Unlock()
	if last := o.latest[root]; last.digest == digest {
		return last.module, nil
	}
	module, err := o.Open(root, filepath.Join(root, "go.mod"))
	if err != nil {
		return nil, err
	}
	if o.latest == nil || len(o.latest) >= maxKept {
		o.latest = map[string]reading{}
	}
	// A file that was saved in the meantime would be kept under the digest of its old text.
	if Digest(root) == digest {
		o.latest[root] = reading{module, digest}
	}
	return module, nil
}
