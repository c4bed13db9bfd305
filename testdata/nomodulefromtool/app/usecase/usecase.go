package usecase

import (
	"context"

	"example.com/cases/nomodulefromtool/app/notes"
	"github.com/mcplint/mcplint/capability"
)

type (
	Contract   = capability.Contract[string, string]
	Capability = capability.Capability[notes.Viewer, string, string]
)

func Define(name string) Contract {
	return capability.DefineContract[string, string](name, capability.Spec{ReadOnly: true})
}

func Show(name string, s *notes.Service) Capability {
	return capability.Implement(Define(name), s.Show)
}

// Nested runs another capability, which is its own business.
func Nested(s *notes.Service) Capability {
	inner := Show("inner", s)
	return capability.Implement(Define("nested"), func(ctx context.Context, v notes.Viewer, id string) (string, error) {
		return inner.Run(ctx, capability.Caller[notes.Viewer]{Viewer: v}, id)
	})
}
