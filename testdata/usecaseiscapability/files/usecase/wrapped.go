package usecase

import "example.com/cases/usecaseiscapability/files/audit"

var Wrapped = audit.Wrap(Variable)
