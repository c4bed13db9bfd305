package usecase

import "example.com/cases/usecaseiscapability/files/audit"

func Embedded() audit.Logged[Input, string] { return audit.Logged[Input, string]{Capability: Variable} }
