package main

import (
	"context"
	"database/sql"
	"log"

	"github.com/mcplint/mcplint/capability"

	"example.com/cases/viewerflow/ignored/notes"
)

func main() {
	db, _ := sql.Open("sqlite", "")
	s := &notes.Service{DB: db}
	for _, method := range []func(notes.Viewer, string) (notes.Note, error){
		s.Logs, s.Overwrites, s.Spawns, s.Defers, s.ChecksLast, s.SortsOut, s.ReadsFirst, s.Warns, s.HasRole, s.Probes, s.Unfiltered,
		s.KeepsLast, s.Survives, s.Shadows, s.Ranges, s.KeepsAll, s.Recovers,
		s.GroupLogs, s.MayLast, s.MayLogs, s.LosesPanic, s.Breaks, s.Signals, s.GroupReturns, s.MayAll, s.KeepsPanic, s.Continues,
		s.ListsAll, s.ListsTitles, s.DropsAnswer, s.HeedsAnswer, s.DropsRefusal, s.KeepsLastLevel, s.ChecksParent, s.Signs,
		s.WantsBoth, s.WantsEither, s.Bars, s.Tells, s.Ranks,
		s.Returns, s.ReturnsLater, s.UnlessPublic, s.Either, s.Flags, s.Redacts, s.Skips, s.CommitsLast, s.Awaits, s.Receives, s.Vouched,
	} {
		implement(method)
	}
	implement(func(viewer notes.Viewer, id string) (notes.Note, error) {
		if err := s.Authorize(viewer, id); err != nil { // want `unchecked: use-case "any" throws away the error of Service.Authorize`
			log.Print(err)
		}
		return s.Erase(id)
	})
}

func implement(method func(notes.Viewer, string) (notes.Note, error)) {
	capability.Implement(capability.DefineContract[string, notes.Note]("any", capability.Spec{}),
		func(_ context.Context, viewer notes.Viewer, id string) (notes.Note, error) { return method(viewer, id) })
}
