// Package discover finds the tools, servers and routes of a package or program.
//
// The work is done by [surface] and [routing], which know no library. This package tells them of the SDKs and routers.
package discover

import (
	"github.com/mcplint/mcplint/internal/discover/routers"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/sdk/gosdk"
	"github.com/mcplint/mcplint/internal/discover/sdk/mcpgo"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

var config = routing.Config([]routing.SDK{gosdk.SDK(), mcpgo.SDK()}, routers.All())

// Build evaluates start-up code and a request down each route. Handlers are left to [surface.Tool.Call], and [routing.Of] has the routes.
func Build(in model.Input) *surface.Model { return surface.NewBuilder(in, config).Build() }

// BuildWiring is like Build for the routes of a library; see [routing.BuildWiring].
func BuildWiring(in model.Input, known func(entries []*summary.Func) bool) *surface.Model {
	return routing.BuildWiring(in, config, known)
}

// StartTests evaluates the start-up of a test binary.
func StartTests(in model.Input, packages []*summary.Package, testing *flow.Testing) *surface.TestBinary {
	return surface.StartTests(in, config, packages, testing)
}

// CallsTools reports whether a library function is a way for a client to call a tool, or to get its handler by name.
func CallsTools(callee *summary.Callee) bool { return config.CallsTools(callee) }

// SDKs returns the supported SDKs, at the versions that a module requires.
func SDKs(requires map[string]string) []*model.SDK {
	var sdks []*model.SDK
	for _, sdk := range config.SDKsAt(requires) {
		sdks = append(sdks, &sdk.SDK)
	}
	return sdks
}
