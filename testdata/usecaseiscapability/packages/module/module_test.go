package module

import (
	"context"

	"github.com/mcplint/mcplint/capability"
)

var fake = capability.Implement(capability.DefineContract[struct{}, string]("fake", capability.Spec{}),
	func(context.Context, string, struct{}) (string, error) { return "", nil })
