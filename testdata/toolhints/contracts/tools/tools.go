package tools

import (
	"example.com/cases/toolhints/contracts/notes"
	"example.com/cases/toolhints/contracts/usecase"
	"github.com/mcplint/mcplint/mcpadapter"
)

func Tools(s *notes.Service) []mcpadapter.Tool[notes.Viewer] {
	all := usecase.New(s)
	return []mcpadapter.Tool[notes.Viewer]{
		mcpadapter.ToTool(usecase.List, mcpadapter.Options{Idempotent: true, OpenWorld: false}, all.List.Run),
		mcpadapter.ToTool(usecase.Peek, mcpadapter.Options{OpenWorld: false}, all.Peek.Run),
		mcpadapter.ToTool(usecase.Empty, mcpadapter.Options{Idempotent: true}, all.Empty.Run),               // want `unstated-open-world: tool "empty"`
		mcpadapter.ToTool(usecase.Add, mcpadapter.Options{Idempotent: true, OpenWorld: false}, all.Add.Run), // want `idempotent-unproven: tool "add"`
		mcpadapter.ToTool(usecase.Preview, mcpadapter.Options{}, all.Preview.Run),                           // want `closed-world-fetches: tool "preview"`
	}
}
