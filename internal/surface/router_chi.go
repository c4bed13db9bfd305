package surface

func chiKind() *routerKind {
	return &routerKind{
		packages:  []string{"github.com/go-chi/chi", "github.com/go-chi/chi/v5"},
		receivers: []string{"", "Mux", "Router"}, lateUse: always, mostSpecificWins: true,
		verbs: methodRoutes(capitalized, map[string]routeModel{
			"NewRouter": createsRouter, "NewMux": createsRouter,
			"Use": usesMiddleware, "With": makesGroup, "Group": makesGroup, "Route": makesGroup,
			"Handle": addsRoute(""), "HandleFunc": addsRoute(""), "Method": addsRoute(""), "MethodFunc": addsRoute(""),
			"NotFound": addsRoute(""), "Mount": addsRoute("", mounted),
		}),
	}
}
