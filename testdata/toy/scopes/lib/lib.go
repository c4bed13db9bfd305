package lib

const BadName = "a" // want `toy/bad: BadName`

const (
	Wired    = "b" // want `toy/wired`
	Imported = "c" // want `toy/imported`
	Absent   = "d" // want `toy/absent`
	Policy   = "e" //mcplint:ignore toy/policy a reason
)
