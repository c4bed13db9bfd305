package effect

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// ofBodiless judges the call of an own function that has no body in Go, as one in assembly.
func ofBodiless(c *flow.Call) *Effect {
	if isOfCgo(c.Name) || c.Frame != nil && isOfCgo(c.Frame.Func.Name) {
		return nil // part of a call into C, which counts as a whole
	}
	return &Effect{Site: c.Site, Call: c, Kind: model.Unknown, What: c.Short()}
}

// isOfCgo reports whether a function is one that cgo adds to a package.
func isOfCgo(name string) bool {
	return strings.HasPrefix(name, "_C") || strings.HasPrefix(name, "_cgo")
}

// callsIntoC returns an unknown effect for each call of a C function. cgo turns one into a call of a stub.
func callsIntoC(run *flow.Run) Effects {
	var all Effects
	for _, f := range run.Frames {
		name, isStub := strings.CutPrefix(f.Func.Name, "_Cfunc_")
		if !isStub {
			name, isStub = strings.CutPrefix(f.Func.Name, "_C2func_") // with errno
		}
		if isStub && !memoryFunctionsOfC[name] {
			all = append(all, &Effect{Site: f.Site, Kind: model.Unknown, What: "C." + name})
		}
	}
	return all
}
