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
	for _, table := range []map[string]Model{builtinModels(), containerModels(), orderModels(), textModels(), runtimeModels(), syncModels(), injectorModels()} {
		maps.Copy(libraryModels, table)
	}
}

func libraryModel(sym *Symbol) Model {
	if model := libraryModels[sym.ID]; model != nil {
		return model
	}
	if sym.Pkg == "reflect" && strings.HasPrefix(sym.Name, "Set") {
		return setReflected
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
func pure(id, pkg, name string) bool {
	switch {
	case id == "errors.As" || pkg == "fmt" && strings.Contains(strings.ToLower(name), "scan") || strings.HasPrefix(name, "Unmarshal"):
		return false
	case strings.HasPrefix(name, "Marshal") || name == "Encode" || name == "Error" || name == "String":
		return true
	}
	return pkg == "" && id != "" || slices.Contains(purePackages, pkg)
}

// prints reports whether a function that is otherwise pure may write a message.
func prints(id, pkg string) bool {
	return strings.Contains(pkg, "log") || strings.HasPrefix(pkg, "go.uber.org/") || strings.HasPrefix(id, "fmt.Print") || strings.HasPrefix(id, "fmt.Fprint")
}

// decodes reports whether a function fills in its target from its arguments alone.
func decodes(sym *Symbol) bool {
	return strings.HasPrefix(sym.Name, "Unmarshal") || strings.HasSuffix(sym.Name, "Decode") ||
		sym.Name == "BindArguments" || sym.ID == "errors.As"
}

// passesOn models a function that returns its first argument.
func passesOn(_ *Machine, c *Call) *Value { return c.Args[0] }
