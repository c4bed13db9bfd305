package main

import (
	"context"

	"github.com/mcplint/mcplint/capability"

	"example.com/cases/viewerflow/memory/notes"
	"example.com/cases/viewerflow/memory/usecase"
)

func main() {
	s := notes.New()
	usecase.Text(s)
	usecase.Color(s)
	for _, method := range []func(context.Context, notes.Viewer, string) (string, error){
		s.Logs, s.Stamps, s.Compares, s.Contains, s.Filters, s.Loops, s.Keys, s.Saves, s.Members, s.Creates,
	} {
		capability.Implement(capability.DefineContract[string, string]("any", capability.Spec{}), method)
	}
}
