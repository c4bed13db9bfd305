package surface

func gorillaKind() *routerKind {
	return &routerKind{
		packages: []string{"github.com/gorilla/mux"}, receivers: []string{"", "Router", "Route"}, lateUse: always, fallback: "NotFoundHandler",
		verbs: map[string]routeModel{
			"NewRouter": createsRouter, "Use": usesMiddleware,
			"PathPrefix": makesGroup, "Path": makesGroup, "NewRoute": makesGroup, "Subrouter": makesGroup, "Methods": makesGroup,
			"StrictSlash": returnsRouter, "SkipClean": returnsRouter, "UseEncodedPath": returnsRouter, "Name": returnsRouter,
			"Handle": addsRoute(""), "HandleFunc": addsRoute(""), "Handler": addsRoute(""), "HandlerFunc": addsRoute(""),
		},
	}
}
