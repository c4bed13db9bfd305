package plugins

import "example.com/cases/catalogue/owntypes/registry"

type base struct{ definition registry.Definition }

func (b *base) Definition() registry.Definition { return b.definition }

type status struct{ base }

func (*status) Call() error { return nil }

type restart struct{}

func (restart) Definition() registry.Definition {
	return registry.Definition{ID: "restart"} // want `restart F-F- restart.Call$`
}
func (restart) Call() error { return nil }

type unused struct{}

func (unused) Definition() registry.Definition { return registry.Definition{ID: "unused"} }
func (unused) Call() error                     { return nil }

func init() {
	registry.Register(&status{base{registry.Definition{ID: "status", ReadOnly: true}}}) // want `status T-F- status.Call$`
	registry.Register(restart{})
}
