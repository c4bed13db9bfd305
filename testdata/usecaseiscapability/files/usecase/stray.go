package usecase

import "github.com/mcplint/mcplint/capability"

func Load(id string) string { return id } // want `stray-export: use-case file exports the function Load beside the capability Stray`

func Stray() capability.Capability[string, Input, string] { return Variable }

var Cache = map[string]string{} // want `stray-export: .* the variable Cache`

var ErrorCount int // want `stray-export: .* the variable ErrorCount`

func NewError() error { return ErrGone } // want `stray-export: .* the function NewError`

func All() []capability.Capability[string, Input, string] { return nil } // want `stray-export: .* the function All`
