package usecase

import (
	"github.com/mcplint/mcplint/capability"

	"example.com/cases/approvalgate/permissions/notes"
)

const Local capability.Permission = "notes:local"

var (
	_ = capability.DefineContract[int, int]("module", capability.Spec{Permission: notes.Read})
	_ = capability.DefineContract[int, int]("converted", capability.Spec{Permission: capability.Permission(notes.Untyped)})
	_ = define("passed_on", notes.Read)

	_ = capability.DefineContract[int, int]("public", capability.Spec{
		Permission: capability.Public, // want `public-permission: contract "public" has the public permission`
	})
	_ = capability.DefineContract[int, int]("typed", capability.Spec{
		Permission: "notes:read", // want `loose-permission: contract "typed" has the permission "notes:read", which is not a named constant`
	})
	_ = capability.DefineContract[int, int]("none", capability.Spec{}) // want `loose-permission: contract "none" has no permission`

	_ = define("renamed", notes.Open)      // want `public-permission`
	_ = define("spelled", "public")        // want `public-permission`
	_ = define("local", Local)             // want `loose-permission: .* is declared in the use-case package usecase`
	_ = define("variable", notes.Variable) // want `loose-permission: .* is not a named constant`
	_ = define("joined", notes.Read+":x")  // want `loose-permission: .* is not a named constant`
	_ = define("hidden", notes.Hidden())   // want `loose-permission: .* package notes does not export`
)

func define(name string, permission capability.Permission) capability.Contract[int, int] {
	return capability.DefineContract[int, int](name, capability.Spec{Permission: permission})
}
