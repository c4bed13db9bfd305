package audit

import "github.com/mcplint/mcplint/capability"

type Logged[In, Out any] struct {
	capability.Capability[string, In, Out]
}

func Wrap[In, Out any](c capability.Capability[string, In, Out]) capability.Capability[string, In, Out] {
	return c
}

func Flush() {}
