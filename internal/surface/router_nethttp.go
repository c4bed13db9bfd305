package surface

import "strings"

func serveMuxKind() *routerKind {
	handle := addsRoute("", func(r *route) { r.subtree = r.subtree || strings.HasSuffix(r.path, "/") })
	return &routerKind{
		packages: []string{"net/http"}, receivers: []string{"", "ServeMux"}, lateUse: never, mostSpecificWins: true,
		verbs: map[string]routeModel{"NewServeMux": createsRouter, "Handle": handle, "HandleFunc": handle},
	}
}
