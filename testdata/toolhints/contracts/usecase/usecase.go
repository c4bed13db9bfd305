package usecase

import (
	"example.com/cases/toolhints/contracts/notes"
	"github.com/mcplint/mcplint/capability"
)

var (
	List    = capability.DefineContract[string, string]("list", capability.Spec{ReadOnly: true})
	Preview = capability.DefineContract[string, string]("preview", capability.Spec{ReadOnly: true})
	Add     = capability.DefineContract[string, string]("add", capability.Spec{Destructive: false})
	Empty   = capability.DefineContract[string, string]("empty", capability.Spec{Destructive: true})

	Peek  = capability.DefineContract[string, string]("peek", capability.Spec{ReadOnly: true})                    // want `read-only-writes: contract "peek" .*INSERT notes`
	Tidy  = capability.DefineContract[string, string]("tidy", capability.Spec{Destructive: false})                // want `non-destructive-deletes: contract "tidy"`
	Sweep = capability.DefineContract[string, string]("sweep", capability.Spec{})                                 // want `non-destructive-deletes: contract "sweep"`
	Jot   = capability.DefineContract[string, string]("jot", capability.Spec{})                                   // want `unstated-destructive: contract "jot"`
	Both  = capability.DefineContract[string, string]("both", capability.Spec{ReadOnly: true, Destructive: true}) // want `read-only-and-destructive: contract "both"`
)

type Capability = capability.Capability[notes.Viewer, string, string]

type All struct{ List, Preview, Add, Empty, Peek, Tidy, Sweep, Jot Capability }

func New(s *notes.Service) All {
	return All{
		List: capability.Implement(List, s.List), Preview: capability.Implement(Preview, s.Preview),
		Add: capability.Implement(Add, s.Add), Empty: capability.Implement(Empty, s.Empty),
		Peek: capability.Implement(Peek, s.Add), Tidy: capability.Implement(Tidy, s.Empty),
		Sweep: capability.Implement(Sweep, s.Empty), Jot: capability.Implement(Jot, s.Add),
	}
}
