package usecase

import "github.com/mcplint/mcplint/capability"

var Variable = capability.Implement(ShowContract, handle)
