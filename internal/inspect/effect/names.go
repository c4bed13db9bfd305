package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

// verbOf returns what a name says that a function does, or zero. The verb comes
// first, as in DeleteRepo, or after its subject, as in ContainerRemove.
func verbOf(name string) Kind {
	said := words.Split(name)
	for i, word := range said {
		kind := verbs[word]
		if kind == 0 || i > 0 && alsoNouns[word] && kind != Read {
			continue
		}
		if i > 0 && alsoNouns[word] && slices.ContainsFunc(said[i:], func(w string) bool { return verbs[w] != 0 && !alsoNouns[w] }) {
			continue
		}
		// GetOrCreate, FindAndDelete.
		for j := i + 1; j+1 < len(said); j++ {
			if said[j] == "or" || said[j] == "and" {
				kind = max(kind, verbs[said[j+1]])
			}
		}
		// ScheduleList and StoreGet are about a schedule and a store.
		if last := said[len(said)-1]; i == 0 && len(said) == 2 && alsoNouns[word] && (last == "list" || last == "get") && word != "set" {
			return Read
		}
		return kind
	}
	return 0
}

// NamesChange reports whether a name, such as a tool's, says that something is changed.
func NamesChange(name string) bool { return verbOf(name)&Changes != 0 }

// ownName returns the name of a function without its type, or that of the one around a literal.
func ownName(fn *summary.Func) string {
	id, _, _ := strings.Cut(fn.ID, "$")
	return id[strings.LastIndexByte(id, '.')+1:]
}

// isForeignLogger recognises a logger or a meter that is not in the table, by its package or type and its method.
func isForeignLogger(sym *flow.Symbol) bool {
	owner := words.Last(sym.Recv)
	namedForLogging := loggerNames[path.Base(unversioned(sym.Pkg))] || loggerNames[owner]
	return owner == "logger" || owner == "tracer" || namedForLogging && loggerMethods[words.First(sym.Name)]
}
