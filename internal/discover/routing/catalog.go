package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// Routers describes the libraries that requests pass on their way to an SDK.
type Routers struct {
	Kinds []*RouterKind
	// Wrappers are tried in order. A function that none matches makes a route unresolved.
	Wrappers []Wrapper
	// SessionReaders start the IDs of the functions that give what a caller's cookie or token stands for.
	SessionReaders []string
	// StatusSetters are the IDs of the functions, of no router, that answer with the status that they are given.
	StatusSetters []string
}

// A catalog looks things up in the descriptions of libraries. All tracers share one, so it never changes.
type catalog struct {
	libraries Routers
	sdks      []SDK
	// requestTypes are the parameters that make a function an HTTP handler.
	requestTypes []string
}

func newCatalog(sdks []SDK, routers Routers) *catalog {
	k := &catalog{libraries: routers, sdks: sdks, requestTypes: []string{"net/http.ResponseWriter"}}
	for _, kind := range routers.Kinds {
		for _, pkg := range kind.Packages {
			if kind.Context != "" {
				k.requestTypes = append(k.requestTypes, pkg+"."+kind.Context)
			}
		}
	}
	return k
}

var noSDK = new(SDK)

// sdkOf returns the description of the SDK that a package belongs to, or else an empty one.
func (k *catalog) sdkOf(pkg string) *SDK {
	for i := range k.sdks {
		if k.sdks[i].Owns(pkg) {
			return &k.sdks[i]
		}
	}
	return noSDK
}

func (k *catalog) describeSDK(sym *flow.Symbol) Verb { return k.sdkOf(sym.Pkg).Verbs[sym.ID] }

func (k *catalog) kindOf(pkg string) *RouterKind {
	for _, kind := range k.libraries.Kinds {
		if slices.Contains(kind.Packages, pkg) {
			return kind
		}
	}
	return nil
}

func (k *catalog) describeRouter(sym *flow.Symbol) Verb {
	switch kind := k.kindOf(sym.Pkg); {
	case kind == nil:
		return nil
	case slices.Contains(kind.Receivers, sym.Recv):
		return kind.Verbs[sym.Name]
	case kind.isContext(sym):
		return kind.Getters[sym.Name]
	}
	return nil
}
