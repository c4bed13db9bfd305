package flow

import (
	"regexp"
	"slices"
	"strings"
)

// What the names of functions, methods and types tell, of the standard library and of others alike.

// isGenerated reports whether a method is one that Kubernetes generates, which only copies.
func isGenerated(method string) bool { return strings.HasPrefix(method, "DeepCopy") }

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
	isLogger := strings.Contains(pkg, "log") || strings.HasPrefix(pkg, "go.uber.org/")
	return isLogger || strings.HasPrefix(id, "fmt.Print") || strings.HasPrefix(id, "fmt.Fprint")
}

// decodes reports whether a function fills in its target from its arguments alone.
func decodes(sym *Symbol) bool {
	return strings.HasPrefix(sym.Name, "Unmarshal") || strings.HasSuffix(sym.Name, "Decode") ||
		sym.Name == "BindArguments" || sym.ID == "errors.As"
}

// conventions match a function's ID. The first that does counts.
var conventions = []convention{
	{regexp.MustCompile(`^(context|reflect|sync|sync/atomic)\.`), nil},
	{regexp.MustCompile(`^gorm\.io/.*\.(Create|Save|FirstOrCreate)`), regexp.MustCompile(`^((Before|After)(Create|Save)|Value)$`)},
	{regexp.MustCompile(`^gorm\.io/.*\.(Update|Delete)`), regexp.MustCompile(`^((Before|After)(Update|Save|Delete)|Value)$`)},
	{regexp.MustCompile(`^gorm\.io/.*\.(Find|First|Take|Last)`), regexp.MustCompile(`^(AfterFind|Scan)$`)},
	{regexp.MustCompile(`\.\w*(Unmarshal|Decode|Bind|[sS]can)\w*$`), decoding},
	{regexp.MustCompile(`^(fmt|errors)\.|\b(s|k|g|zero)?log(r|rus|ger|ging)?\b|\bzap\b`), regexp.MustCompile(`^(String|GoString|Error|Format|LogValue|Is|As|Unwrap)$`)},
	{regexp.MustCompile(``), encoding},
}

// isFilledWhole reports whether a map that a library fills from source is an empty one for the claims of a token.
// All that it then holds derives from the credential.
func isFilledWhole(table, source *Value) bool {
	return len(table.Obj.children) == 0 && source.Has(FromCredential) && strings.HasSuffix(table.Type.Name, "Claims")
}
