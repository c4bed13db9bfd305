package trial

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"time"
	"unicode"
	"unicode/utf8"
)

// WorkingFolder is where a server is taken to run.
const WorkingFolder = "/srv/app"

// Abs returns a path as a server in [WorkingFolder] reads it.
func Abs(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(WorkingFolder, name)
}

// Computes reports whether a trial can call a function itself.
func Computes(id string) bool { return library()[id].IsValid() }

// library holds the functions that a trial calls, by ID. None of them touches the machine.
var library = sync.OnceValue(func() map[string]reflect.Value {
	all := map[string]reflect.Value{}
	receivers := strings.NewReplacer("(*", "", ")", "")
	for _, fn := range asTheyAre {
		value := reflect.ValueOf(fn)
		all[receivers.Replace(runtime.FuncForPC(value.Pointer()).Name())] = value
	}
	for id, fn := range replaced {
		all[id] = reflect.ValueOf(fn)
	}
	return all
})

var asTheyAre = []any{
	strings.Compare, strings.Contains, strings.ContainsAny, strings.ContainsFunc, strings.ContainsRune, strings.Count,
	strings.Cut, strings.CutPrefix, strings.CutSuffix, strings.EqualFold, strings.Fields, strings.FieldsFunc,
	strings.HasPrefix, strings.HasSuffix, strings.Index, strings.IndexAny, strings.IndexByte, strings.IndexFunc, strings.IndexRune,
	strings.LastIndex, strings.LastIndexAny, strings.LastIndexByte, strings.Map, strings.Replace, strings.ReplaceAll,
	strings.Split, strings.SplitAfter, strings.SplitAfterN, strings.SplitN, strings.ToLower, strings.ToUpper, strings.ToValidUTF8,
	strings.Trim, strings.TrimFunc, strings.TrimLeft, strings.TrimLeftFunc, strings.TrimPrefix,
	strings.TrimRight, strings.TrimRightFunc, strings.TrimSpace, strings.TrimSuffix,
	strings.NewReplacer, (*strings.Replacer).Replace,
	bytes.Contains, bytes.ContainsAny, bytes.HasPrefix, bytes.ReplaceAll, bytes.Trim, bytes.TrimSpace,
	unicode.IsControl, unicode.IsDigit, unicode.IsGraphic, unicode.IsLetter, unicode.IsLower, unicode.IsNumber, unicode.IsPrint,
	unicode.IsPunct, unicode.IsSpace, unicode.IsSymbol, unicode.IsUpper, unicode.ToLower, unicode.ToUpper,
	utf8.RuneCountInString, utf8.ValidString,
	strconv.Atoi, strconv.ParseBool, strconv.ParseFloat, strconv.ParseInt, strconv.ParseUint, strconv.Quote, strconv.QuoteToASCII,
	time.Parse, time.ParseDuration, mail.ParseAddress, fmt.Sprintln,
	regexp.MatchString, regexp.QuoteMeta, (*regexp.Regexp).Match, (*regexp.Regexp).MatchString, (*regexp.Regexp).FindString,
	(*regexp.Regexp).FindAllString, (*regexp.Regexp).FindStringSubmatch, (*regexp.Regexp).FindAllStringSubmatch,
	(*regexp.Regexp).FindStringIndex, (*regexp.Regexp).FindAllStringIndex, (*regexp.Regexp).FindStringSubmatchIndex,
	(*regexp.Regexp).ReplaceAllString,
	(*regexp.Regexp).ReplaceAllLiteralString, (*regexp.Regexp).ReplaceAllStringFunc, (*regexp.Regexp).Split,
	path.Base, path.Clean, path.Dir, path.Ext, path.IsAbs, path.Match, path.Split, fs.ValidPath,
	url.JoinPath, url.Parse, url.ParseQuery, url.ParseRequestURI, url.PathEscape, url.PathUnescape, url.QueryEscape, url.QueryUnescape,
	(*url.URL).EscapedPath, (*url.URL).Hostname, (*url.URL).IsAbs, (*url.URL).JoinPath, (*url.URL).Parse, (*url.URL).Port,
	(*url.URL).Query, (*url.URL).RequestURI, (*url.URL).ResolveReference, (*url.URL).String, url.Values.Encode, url.Values.Get,
	net.JoinHostPort, net.ParseCIDR, net.ParseIP, net.SplitHostPort, netip.ParseAddr, netip.ParsePrefix,
	json.Marshal, json.Valid, hex.DecodeString, hex.EncodeToString, html.EscapeString, template.JSEscapeString,
}

// replaced stands in for functions that ask the machine, depend on its system, or are generic.
var replaced = map[string]any{
	"path/filepath.Base": path.Base, "path/filepath.Clean": path.Clean, "path/filepath.Dir": path.Dir, "path/filepath.Ext": path.Ext,
	"path/filepath.IsAbs": path.IsAbs, "path/filepath.Join": path.Join, "path/filepath.Match": path.Match, "path/filepath.Split": path.Split,
	"path/filepath.FromSlash": strings.Clone, "path/filepath.ToSlash": strings.Clone, "os.ExpandEnv": strings.Clone,
	"path/filepath.IsLocal": filepath.IsLocal, "path/filepath.Localize": filepath.Localize,
	"path/filepath.VolumeName":   func(string) string { return "" },
	"path/filepath.Abs":          func(name string) (string, error) { return Abs(name), nil },
	"path/filepath.EvalSymlinks": func(name string) (string, error) { return path.Clean(name), nil },
	"path/filepath.Rel": func(base, name string) (string, error) {
		rel, err := filepath.Rel(base, name)
		return filepath.ToSlash(rel), err
	},
	"os.Getwd":                                func() (string, error) { return WorkingFolder, nil },
	"os/exec.LookPath":                        func(name string) (string, error) { return name, nil },
	"regexp.MustCompile":                      compile,
	"regexp.Compile":                          func(expr string) (*regexp.Regexp, error) { return compile(expr), nil },
	"slices.Contains":                         slices.Contains[[]string],
	"slices.Index":                            slices.Index[[]string],
	"strings.SplitSeq":                        strings.Split,
	"strings.SplitAfterSeq":                   strings.SplitAfter,
	"strings.Lines":                           func(text string) []string { return slices.Collect(strings.Lines(text)) },
	"strings.FieldsSeq":                       strings.Fields,
	"html/template.JSEscapeString":            template.JSEscapeString,
	"encoding/base64.Encoding.EncodeToString": func(_ string, data []byte) string { return base64.RawURLEncoding.EncodeToString(data) },
	"min": func(a, b int) int { return min(a, b) },
}

// compiled spares each trial the compiling of a server's patterns.
var compiled sync.Map

func compile(expr string) *regexp.Regexp {
	pattern, ok := compiled.Load(expr)
	if !ok {
		pattern, _ = compiled.LoadOrStore(expr, regexp.MustCompile(expr))
	}
	return pattern.(*regexp.Regexp) //nolint:forcetypeassert // it holds nothing else
}
