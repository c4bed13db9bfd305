package flow

import (
	"maps"
	"slices"
	"strings"
)

// libraryModels stand in for built-ins and common library functions, by ID.
// Only functions that pass values along need one.
var libraryModels = map[string]Model{}

// The models call back into the evaluator, so an initialiser would refer to itself.
func init() {
	for _, table := range []map[string]Model{builtinModels(), containerModels(), textModels(), runtimeModels()} {
		maps.Copy(libraryModels, table)
	}
}

func libraryModel(sym *Symbol) Model {
	if model := libraryModels[sym.ID]; model != nil {
		return model
	}
	return settingModel(sym)
}

// recordedBuiltins are the built-ins whose calls a trace keeps.
var recordedBuiltins = map[string]bool{"recover": true, "print": true, "println": true}

// purePackages hold functions that do no I/O and leave their arguments alone, loggers aside.
var purePackages = []string{
	"bytes", "cmp", "context", "crypto/hmac", "crypto/sha256", "crypto/subtle", "encoding/base64", "encoding/hex",
	"errors", "fmt", "log", "log/slog", "maps", "math", "net/url", "path", "path/filepath", "reflect", "regexp",
	"slices", "sort", "strconv", "strings", "sync", "time", "unicode", "unicode/utf8",
	"go.uber.org/zap", "github.com/sirupsen/logrus", "github.com/rs/zerolog", "github.com/go-logr/logr", "k8s.io/klog/v2",
}

// Pure reports whether a library function is known to do no I/O, logging aside, and to leave its arguments alone.
func (s *Symbol) Pure() bool { return s.pure }

// pure reports whether a library function's results depend only on its arguments.
func pure(sym *Symbol) bool {
	switch {
	case sym.ID == "errors.As" || strings.HasPrefix(sym.ID, "fmt.Sscan"):
		return false
	case strings.HasPrefix(sym.Name, "Marshal") || sym.Name == "Encode" || sym.Name == "Error" || sym.Name == "String":
		return true
	}
	return sym.Pkg == "" && sym.ID != "" || slices.Contains(purePackages, sym.Pkg)
}

// prints reports whether a function that is otherwise pure may write a message.
func prints(sym *Symbol) bool {
	return strings.Contains(sym.Pkg, "log") || strings.HasPrefix(sym.Pkg, "go.uber.org/") || strings.HasPrefix(sym.ID, "fmt.Print") || strings.HasPrefix(sym.ID, "fmt.Fprint")
}

// decodes reports whether a function fills in its target from its arguments alone.
func decodes(sym *Symbol) bool {
	return strings.HasPrefix(sym.Name, "Unmarshal") || strings.HasSuffix(sym.Name, "Decode") ||
		sym.Name == "BindArguments" || sym.ID == "errors.As"
}

// passesOn models a function that returns its first argument.
func passesOn(_ *Machine, c *Call) *Value { return c.Args[0] }
