package routers

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
)

// datadog's ServeMux traces each request, and leaves routing to the one that it embeds.
const datadog = "github.com/DataDog/dd-trace-go/contrib/net/http/v2"

var serveMux = &routing.RouterKind{
	Packages: []string{"net/http", datadog, datadog + "/internal/wrap"}, Receivers: []string{"", "ServeMux"}, LateUse: never, RoutesBy: serveMuxRoutesBy, MostSpecificWins: true,
	Verbs: map[string]routing.Verb{"NewServeMux": routing.CreatesRouter, "Handle": routing.AddsRouteOrSubtree, "HandleFunc": routing.AddsRouteOrSubtree},
}

// serveMuxRoutesBy undoes escapes only once it has looked for segments.
func serveMuxRoutesBy(_ *routing.Router, p *routing.Probe) string {
	if !isClean(p.Escaped) || strings.Count(p.Escaped, "/") != strings.Count(p.Plain, "/") {
		return ""
	}
	return p.Plain
}
