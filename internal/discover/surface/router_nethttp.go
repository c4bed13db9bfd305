package surface

import "strings"

func serveMuxKind() *routerKind {
	handle := addsRoute("", func(r *route) { r.subtree = r.subtree || strings.HasSuffix(r.path, "/") })
	return &routerKind{
		packages: []string{"net/http"}, receivers: []string{"", "ServeMux"}, lateUse: never, routesBy: serveMuxRoutesBy, mostSpecificWins: true,
		verbs: map[string]routeModel{"NewServeMux": createsRouter, "Handle": handle, "HandleFunc": handle},
	}
}

// serveMuxRoutesBy undoes escapes only once it has looked for segments.
func serveMuxRoutesBy(_ *router, p *probe) string {
	if !isClean(p.escaped) || strings.Count(p.escaped, "/") != strings.Count(p.plain, "/") {
		return ""
	}
	return p.plain
}
