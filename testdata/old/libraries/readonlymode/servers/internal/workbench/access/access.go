// Package access names the levels that workbench can run at.
package access

import "fmt"

type Level int

const (
	ReadOnly Level = iota
	ReadWrite
	Admin
)

func Parse(s string) (Level, error) {
	switch s {
	case "readonly":
		return ReadOnly, nil
	case "readwrite":
		return ReadWrite, nil
	case "admin":
		return Admin, nil
	}
	return 0, fmt.Errorf("unknown mode %q", s)
}

func (l Level) Allows(needed Level) bool { return l >= needed }
