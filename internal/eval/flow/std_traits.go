package flow

import (
	"regexp"
	"slices"
	"strings"
)

// What the names of the standard library and Go's conventions tell. [Traits] adds what those of other libraries do.

// purePackages hold functions that do no I/O and leave their arguments alone, loggers aside.
var purePackages = []string{
	"bytes", "cmp", "context", "crypto/hmac", "crypto/sha256", "crypto/subtle", "encoding/base64", "encoding/hex",
	"errors", "fmt", "log", "log/slog", "maps", "math", "net/url", "path", "path/filepath", "reflect", "regexp",
	"slices", "sort", "strconv", "strings", "sync", "time", "unicode", "unicode/utf8",
}

// Pure reports whether a library function is known to do no I/O, logging aside, and to leave its arguments alone.
func (s *Symbol) Pure() bool { return s.pure }

// pure reports whether a library function's results depend only on its arguments.
func (m *Machine) pure(id, pkg, name string) bool {
	switch {
	case id == "errors.As" || pkg == "fmt" && strings.Contains(strings.ToLower(name), "scan") || strings.HasPrefix(name, "Unmarshal"):
		return false
	case strings.HasPrefix(name, "Marshal") || name == "Encode" || name == "Error" || name == "String":
		return true
	}
	isBuiltin := pkg == "" && id != ""
	return isBuiltin || slices.Contains(purePackages, pkg) || m.config.Libraries.Pure(pkg)
}

// prints reports whether a function that is otherwise pure may write a message.
func (m *Machine) prints(id, pkg string) bool {
	isLogger := isLogPackage(pkg) || m.config.Libraries.Logs(pkg)
	return isLogger || strings.HasPrefix(id, "fmt.Print") || strings.HasPrefix(id, "fmt.Fprint")
}

func isLogPackage(pkg string) bool { return pkg == "log" || strings.HasPrefix(pkg, "log/") }

// decodes reports whether a function fills in its target from its arguments alone.
func (m *Machine) decodes(sym *Symbol) bool {
	isNamedSo := strings.HasPrefix(sym.Name, "Unmarshal") || strings.HasSuffix(sym.Name, "Decode")
	return isNamedSo || sym.ID == "errors.As" || m.config.Libraries.Decodes(sym)
}

var (
	// These match the IDs of functions.
	holders    = regexp.MustCompile(`^(context|reflect|sync|sync/atomic)\.`)
	decoders   = regexp.MustCompile(`\.\w*(Unmarshal|Decode|Bind|[sS]can)\w*$`)
	formatters = regexp.MustCompile(`^(fmt|errors)\.`)

	// These match the names of the methods that such functions look for.
	decoding   = regexp.MustCompile(`^(Unmarshal\w+|Scan)$`)
	encoding   = regexp.MustCompile(`^(Marshal\w+|Value)$`)
	formatting = regexp.MustCompile(`^(String|GoString|Error|Format|LogValue|Is|As|Unwrap)$`)
)

// A convention tells which methods a library function looks for in a value that it takes as any, and in its parts.
type convention struct {
	methods *regexp.Regexp // nil for none
}

func (m *Machine) conventionOf(sym *Symbol) convention {
	switch methods := m.config.Libraries.LooksFor(sym); {
	case holders.MatchString(sym.ID):
		return convention{}
	case methods != nil:
		return convention{methods}
	case decoders.MatchString(sym.ID):
		return convention{decoding}
	case formatters.MatchString(sym.ID) || isLogPackage(sym.Pkg) || m.config.Libraries.Formats(sym):
		return convention{formatting}
	}
	return convention{encoding}
}
