package usecase

import . "github.com/mcplint/mcplint/capability"

func FallibleContract() Contract[Input, string] { return ShowContract }

func Fallible() (*Capability[string, Input, string], error) { return &Variable, nil }
