package main

import (
	"context"
	"database/sql"

	"github.com/mcplint/mcplint/capability"

	"example.com/cases/viewerflow/sql/notes"
)

func main() {
	db, _ := sql.Open("sqlite", "")
	s := &notes.Service{DB: db}
	for _, method := range []func(context.Context, *notes.Viewer, string) error{
		s.Ignores, s.Logs, s.NilChecks, s.Audits, s.Stamps, s.Delegates, s.Queries, s.Compares, s.AdminOnly, s.Creates, s.Validates,
		s.Shrugs, s.Judges,
	} {
		capability.Implement(capability.DefineContract[string, bool]("any", capability.Spec{}),
			func(ctx context.Context, viewer *notes.Viewer, id string) (bool, error) {
				return true, method(ctx, viewer, id)
			})
	}
}
