package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"

	"example.com/cases/viewerflow/memory/notes"
)

type Reader interface{ Text(id string) string }

func Text(reader Reader) capability.Capability[notes.Viewer, string, string] {
	return capability.Implement(capability.DefineContract[string, string]("text", capability.Spec{}),
		func(_ context.Context, _ notes.Viewer, id string) (string, error) {
			return reader.Text(id), nil // want `dropped: use-case "text" .* the stored Note records`
		})
}

func Color(s *notes.Service) capability.Capability[notes.Viewer, string, string] {
	return capability.Implement(capability.DefineContract[string, string]("color", capability.Spec{}),
		func(_ context.Context, _ notes.Viewer, name string) (string, error) { return s.Color(name), nil })
}
