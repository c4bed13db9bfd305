package usecase

import "github.com/mcplint/mcplint/capability"

func Define(name string, approval bool) capability.Contract[int, int] {
	spec := capability.Spec{Description: "Does " + "it.", Permission: "notes:write", NeedsApproval: approval}
	return capability.DefineContract[int, int](name, spec) // want `contract: cannot work out the name of a contract`
}
