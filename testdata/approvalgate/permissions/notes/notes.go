package notes

import "github.com/mcplint/mcplint/capability"

const (
	Read    capability.Permission = "notes:read"
	Untyped                       = "notes:list"
	Open                          = capability.Public
	hidden  capability.Permission = "notes:hidden"
)

var Variable capability.Permission = "notes:variable"

func Hidden() capability.Permission { return hidden }
