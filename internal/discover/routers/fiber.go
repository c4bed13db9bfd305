package routers

import "github.com/mcplint/mcplint/internal/discover/routing"

const fiberV2 = "github.com/gofiber/fiber/v2"

var fiber = &routing.RouterKind{
	Packages:  []string{fiberV2, "github.com/gofiber/fiber/v3"},
	Receivers: []string{"", "App", "Group", "Router"}, Passing: routing.OnlyAfterAsking, LateUse: never, UsesByPrefix: true,
	RoutesBy: byEscapedPath, AddsSlash: true, FirstWins: true,
	TakesOptions: true, CaseOption: "CaseSensitive", SlashOption: "StrictRouting", LoosePrefixes: fiberV2,
	Verbs: methodRoutes(capitalized, map[string]routing.Verb{
		"New": routing.CreatesRouter, "Use": routing.UsesMiddleware, "Group": routing.MakesGroup, "Route": routing.MakesGroup,
		"All": addsRoute, "Add": addsRoute, "Mount": routing.AddsMount,
		"Listen": routing.Listens, "ListenTLS": routing.Listens, "Listener": routing.Listens,
	}),
	Context: "Ctx", Header: "Get", Queries: []string{"Query"}, SetsHeader: "Set", NewError: "NewError",
	Getters: map[string]routing.Verb{
		"Next": routing.AsksForNext, "Cookies": routing.ReadsCookie, "Locals": routing.SetsOrGetsLocal,
		"Path": routing.ReadsEscapedPath, "OriginalURL": routing.ReadsField("RequestURI"), "Method": routing.ReadsField("Method"),
	},
}
