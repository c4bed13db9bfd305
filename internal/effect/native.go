package effect

import (
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
)

// ofBodiless judges the call of an own function that has no body in Go, as one in assembly.
func ofBodiless(c *flow.Call) *Effect {
	if strings.HasPrefix(strings.ToLower(c.Name), "_cgo") {
		return nil // part of a call into C, which counts as a whole
	}
	return &Effect{Site: c.Site, Call: c, Kind: Unknown, What: c.Short()}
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
			all = append(all, &Effect{Site: f.Site, Kind: Unknown, What: "C." + name})
		}
	}
	return all
}
