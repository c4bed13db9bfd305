package token

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// dumpers are the packages whose clients print each request, headers and all, while their field Debug is set.
var dumpers = []string{"github.com/go-openapi/runtime/client", "github.com/go-resty/resty/v2"}

// dumped returns where that is turned on, or left to a setting, for a client that is given a token.
func (s *Scene) dumped() (leaks []tokenLeak) {
	type change struct {
		flow.Site
		client, value *flow.Value
		name          string
	}
	var changes []change
	for _, store := range s.Run.Stores {
		if client := store.Object.Root().Base(); client != nil {
			changes = append(changes, change{store.Site, client, store.Value, store.Object.Name})
		}
	}
	for _, c := range s.Run.Calls {
		if name, sets := strings.CutPrefix(c.Name, "Set"); sets && c.Recv != "" && len(c.Params()) > 0 && slices.Contains(dumpers, c.Pkg) {
			changes = append(changes, change{c.Site, c.Receiver(), c.Args[len(c.Args)-1], name})
		}
	}
	for _, debug := range changes {
		maker := makerOfClient(debug.client)
		if debug.name != "Debug" || maker == nil || !slices.Contains(dumpers, maker.Pkg) || !surface.MayBeSet(debug.value) {
			continue
		}
		for _, other := range changes {
			if makerOfClient(other.client) != maker {
				continue
			}
			if credential, ok := s.givenToClient(other.Site, other.value); ok {
				leaks = append(leaks, tokenLeak{debug.Site, "the debug output of " + maker.Short(), credential})
				break
			}
		}
	}
	return leaks
}

// makerOfClient returns the call that made a client, past any chain of its methods.
func makerOfClient(client *flow.Value) *flow.Call {
	maker := rootOf(client.Unbox()).From()
	if maker != nil && maker.Recv != "" {
		return makerOfClient(maker.Receiver())
	}
	return maker
}

// givenToClient looks into one call too, such as the one that makes a token into a library's own type.
func (s *Scene) givenToClient(at flow.Site, v *flow.Value) (routing.Credential, bool) {
	if maker := v.Unbox().From(); maker != nil && slices.Contains(dumpers, maker.Pkg) {
		v = flow.NewTuple(maker.Args...)
	}
	return s.carried(at, v)
}
