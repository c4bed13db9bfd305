package flow

import (
	"maps"
	"strings"
)

// standardModels stand in for built-ins and common functions of the standard library, by ID.
// Only functions that pass values along need one.
var standardModels = map[string]Model{}

// The models call back into the evaluator, so an initialiser would refer to itself.
func init() {
	for _, table := range []map[string]Model{
		builtinModels(), containerModels(), orderModels(), textModels(), bufferModels(), runtimeModels(), syncModels(), embedModels(), templateModels(),
	} {
		maps.Copy(standardModels, table)
	}
}

// StandardModel returns the model of a built-in or a function of the standard library, by its ID, or nil.
func StandardModel(id string) Model { return standardModels[id] }

func standardModel(sym *Symbol) Model {
	switch {
	case standardModels[sym.ID] != nil:
		return standardModels[sym.ID]
	case sym.Pkg == "reflect" && strings.HasPrefix(sym.Name, "Set"):
		return setReflected
	case sym.ID == "os.Getenv":
		return (*Machine).environment
	case sym.ID == "os.LookupEnv":
		return lookupEnv
	case sym.Pkg == "flag":
		return FlagModel(sym)
	}
	return nil
}

// recordedBuiltins are the built-ins whose calls a trace keeps.
var recordedBuiltins = map[string]bool{"recover": true, "print": true, "println": true}

// passesOn models a function that returns its first argument.
func passesOn(_ *Machine, c *Call) *Value { return c.Args[0] }
