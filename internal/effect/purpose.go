package effect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/words"
)

// A Purpose is a kind of housekeeping.
type Purpose string

// The kinds of housekeeping.
const (
	Logging      Purpose = "logging" // also audit trails, metrics and usage analytics
	Counting     Purpose = "an access counter"
	Caching      Purpose = "a cache"
	MaybeCaching Purpose = "perhaps a cache" // it counts as unknown
	Temporary    Purpose = "temporary data"
	Credentials  Purpose = "signing in"
	Setup        Purpose = "set-up on first use"
)

var (
	logWords    = words.SetOf("log logs logger logging audit auditor audits metrics metric telemetry analytics usage tracing trace")
	cacheWords  = words.SetOf("cache caches cached memo memoize lru")
	tempWords   = words.SetOf("temp tmp temporary scratch lock")
	tokenWords  = words.SetOf("token tokens cookie cookies credential credentials creds oauth")
	expiryWords = words.SetOf("expiry expires updated")
	probeWords  = words.SetOf("stat lstat exists")
	// accessWords name what a read leaves behind.
	accessWords  = words.SetOf("access accessed accesses view views viewed hit hits visit visits visited seen used reads downloads")
	visitWords   = words.SetOf("views hits visits accesses")
	tallyWords   = words.SetOf("last count counter total at num")
	tallyVerbs   = words.SetOf("record track count increment incr bump touch")
	emitVerbs    = words.SetOf("write send append capture publish push increment insert save store report flush post count")
	handlerVerbs = words.SetOf("handle handler serve run execute do call")
	signInWords  = words.SetOf("login authenticate signin")
	setupVerbs   = words.SetOf("migrate migration migrations init initialize initialise bootstrap connect")
)

// subjects holds the words that name what each kind of housekeeping changes.
var subjects = map[Purpose]words.Set{
	Logging: logWords, Counting: accessWords, Caching: cacheWords, Temporary: tempWords, Credentials: tokenWords,
}

// purposeOf tells whether an effect is housekeeping, by what it acts on or else by the functions that lead to it.
func (r *reader) purposeOf(e *Effect, all Effects) Purpose {
	if e.Kind&(Changes|Unknown) == 0 {
		if r.purposeOfCallers(e) == Logging {
			return Logging
		}
		return ""
	}
	if purpose := r.purposeOfTarget(e); purpose != "" {
		return purpose
	}
	// Neither a function's name nor the order of the steps is proof of a cache by itself.
	switch purpose := r.purposeOfCallers(e); {
	case purpose == MaybeCaching && all.fillsOnMiss(e):
		return Caching
	case purpose == "" && r.errand == nil && all.fillsOnMiss(e):
		return MaybeCaching
	default:
		return purpose
	}
}

// fillsOnMiss reports whether the run reads the place that it writes, and only on some outcome asks another system in between.
func (all Effects) fillsOnMiss(write *Effect) bool {
	return write.Kind&Changes == Write && slices.ContainsFunc(all, func(lookup *Effect) bool {
		return lookup.Kind&(Read|Changes) == Read && samePlace(lookup, write) && !probeWords.In(lookup.Call.Name) &&
			slices.ContainsFunc(all, func(fetch *Effect) bool {
				return lookup.Time < fetch.Time && fetch.Time < write.Time && fetch.Kind&Changes == 0 &&
					fetch.Medium != "" && fetch.Medium != write.Medium && !lookup.Cond.Implies(fetch.Cond)
			})
	})
}

// samePlace reports whether two effects may act on one table or file.
func samePlace(a, b *Effect) bool {
	if a.Medium == Files && b.Medium == Files {
		return a.Target != nil && b.Target != nil && flow.Texts(a.Target)[0].String() == flow.Texts(b.Target)[0].String()
	}
	return a.Medium == Database && b.Medium == Database && a.Table == b.Table
}

// says reports whether any of the words is in the set, unless the tool is named for changing just that.
func (r *reader) says(set words.Set, said []string) bool {
	return set.Any(said) && !set.Any(r.errand)
}

func (r *reader) purposeOfTarget(e *Effect) Purpose {
	var said []string
	switch {
	case e.statement != nil:
		if purpose := purposeOfStatement(*e.statement); !subjects[purpose].Any(r.errand) {
			return purpose
		}
	case e.place != nil:
		said = words.Split(placeName(e.place))
	case e.Medium == Files && e.Target != nil:
		said = pathWords(e.Site, e.Target)
		if e.Kind&Delete != 0 && r.removesOwnFile(e) {
			return Temporary
		}
		if r.errand == nil && inCacheFolder(e) {
			return Caching
		}
		if e.Call.Name == "MkdirAll" && !e.Target.Has(flow.FromInput) {
			return Setup
		}
	case e.Medium == Database && e.Call != nil:
		said = recordWords(e.Call)
		if column, _ := cmp.Or(firstString(e.Call), flow.Nil()).Str(); strings.HasPrefix(e.Call.Name, "Update") && countsAccess(words.Split(column)) {
			return Counting
		}
		// A key that expires is no record.
		if expiry := argOfType(e.Call, func(t *summary.Type) bool { return t.ID == "time.Duration" }); expiry != nil &&
			r.errand == nil && (!expiry.Scalar() || expiry.Int > 0) {
			return Caching
		}
	case e.Call != nil && e.Named && e.Call.Pkg != "net/http":
		// A client's own cache, or its request for a token.
		if name := words.Split(e.Call.Name); r.says(cacheWords, words.Split(e.Call.Recv+" "+path.Base(e.Call.Pkg))) {
			return Caching
		} else if r.says(tokenWords, name) && e.Kind&Delete == 0 {
			return Credentials
		}
	}
	switch {
	case r.says(tempWords, said):
		return Temporary
	case r.says(cacheWords, said):
		return Caching
	case e.Kind&Delete != 0:
		return ""
	case r.says(logWords, said):
		return Logging
	case r.says(tokenWords, said):
		return Credentials
	}
	return ""
}

// inCacheFolder reports whether a file lies under the user's cache folder, or was found by a walk of it.
func inCacheFolder(e *Effect) bool {
	paths := []*flow.Value{e.Target}
	if e.Frame.Via != nil {
		paths = append(paths, e.Frame.Via.Arg(0))
	}
	return slices.ContainsFunc(paths, func(path *flow.Value) bool {
		return e.Find(path, func(v *flow.Value) bool { return v.From() != nil && v.From().ID == "os.UserCacheDir" }) != nil
	})
}

// recordWords returns the words in the key, or in the type of the record, that a store is given.
func recordWords(c *flow.Call) []string {
	var said []string
	if key := firstString(c); key != nil {
		for _, text := range flow.Texts(key) {
			said = append(said, words.Split(text.String())...)
		}
	}
	for _, link := range append(chain(c.Receiver()), c) {
		for _, arg := range link.Params() {
			values := []*flow.Value{arg}
			for _, item := range link.Items(arg) {
				values = append(values, item.Value)
			}
			for _, v := range values {
				if t := flow.DynamicType(v).Deref(); t != nil && t.Kind == summary.Struct {
					said = append(said, words.Split(t.Name)...)
				}
			}
		}
		if name, _ := link.Arg(0).Str(); link.Name == "Table" || link.Name == "Collection" || strings.Contains(link.Name, "Bucket") {
			said = append(said, words.Split(name)...)
		}
	}
	return said
}

// countsAccess reports whether a column is named as view_count and last_used_at are.
func countsAccess(column []string) bool {
	return accessWords.Any(column) && (visitWords[column[0]] && len(column) == 1 || tallyWords.Any(column))
}

// purposeOfStatement judges a statement by its table and columns.
func purposeOfStatement(s Statement) Purpose {
	table := words.Split(s.Table)
	all := func(match func(column []string) bool) bool {
		return s.Verb == "UPDATE" && len(s.Columns) > 0 && !slices.ContainsFunc(s.Columns, func(column string) bool { return !match(words.Split(column)) })
	}
	switch {
	case cacheWords.Any(table):
		return Caching
	case len(table) > 1 && tempWords[table[0]]:
		return Temporary
	case s.Kind&Write == 0:
		return ""
	case logWords.Any(table):
		return Logging
	case all(countsAccess), len(table) > 1 && visitWords[table[len(table)-1]]:
		return Counting
	case tokenWords.In(strings.Join(s.Columns, " ")) && all(func(column []string) bool {
		return tokenWords.Any(column) || expiryWords.Any(column)
	}):
		return Credentials
	}
	return ""
}

// purposeOfCallers looks for a function on the way to an effect that is named for housekeeping.
// A middleware or a decorator is named for what it adds, not for what it wraps, so the search ends at one.
func (r *reader) purposeOfCallers(e *Effect) Purpose {
	if e.Frame == nil {
		return ""
	}
	like := likeness{kind: e.Kind, medium: e.Medium, named: e.Table != "", chosen: e.Target != nil && e.Target.Has(flow.FromInput)}
	purpose, _ := r.purposeFrom(e.Frame, like, e)
	return purpose
}

// A likeness is all that the purpose of an effect's callers depends on, so the effects below a frame share the work.
type likeness struct {
	frame         *flow.Frame
	kind          Kind
	medium        Medium
	named, chosen bool // it names a table; the caller chooses its target
}

type callers struct {
	purpose Purpose
	handler *summary.Func // the outermost function
}

// purposeFrom looks at f and then its callers. It also returns the outermost function.
func (r *reader) purposeFrom(f *flow.Frame, like likeness, e *Effect) (Purpose, *summary.Func) {
	like.frame = f
	if known, ok := r.callers[like]; ok {
		return known.purpose, known.handler
	}
	var found callers
	if caller := f.Site.Frame; caller != nil {
		if found.purpose, found.handler = r.purposeFrom(caller, like, e); wraps(caller, f) {
			found.purpose = ""
		}
	}
	isHandler := found.handler == nil
	if isHandler && !f.Func.Wrapper {
		found.handler = f.Func
	}
	// A literal has the name of the function that made it, which tells only of a middleware.
	if !f.Func.Wrapper && (!f.Func.Literal || slices.ContainsFunc(f.Func.Code, callsValue)) {
		// The handler is named for the tool's own work, unless it is a middleware's.
		if own := r.purposeOfFunc(f.Func, found.handler, e); own != "" && (!isHandler && !f.Func.Literal || f.Func.Literal && own == Logging) {
			found.purpose = own
		}
	}
	r.callers[like] = found
	return found.purpose, found.handler
}

func callsValue(in summary.Instr) bool { return in.Op == summary.OpCall && in.Aux < 0 }

// wraps reports whether f calls a function that it was given, or the same method of something else.
func wraps(f, callee *flow.Frame) bool {
	in := callee.Site.Instr
	given := in != nil && in.Aux < 0 && callee.Via == nil && !strings.HasPrefix(callee.Func.ID, f.Func.ID+"$")
	return given && !f.Func.Wrapper || f.Func.Method != "" && f.Func.Method == callee.Func.Method && !f.Func.Wrapper
}

// funcNames holds what [namesOf] returns.
type funcNames struct{ name, owner []string }

// namesOf returns the words of a function's name, and those of its type and package.
func namesOf(fn *summary.Func) (name, owner []string) {
	id, _, _ := strings.Cut(strings.TrimPrefix(fn.ID, fn.Package().Path+"."), "$")
	return append(words.Split(ownName(fn)), ""), append(words.Split(strings.TrimSuffix(id, ownName(fn))), fn.Package().Name)
}

// IsLogger reports whether an own function is named for logging, auditing or
// measuring, rather than for reading or removing what those leave behind.
func IsLogger(fn *summary.Func) bool { return isLogger(namesOf(fn)) }

func isLogger(name, owner []string) bool {
	verb := verbOf(strings.Join(name, " "))
	if emits := loggerMethods[name[0]] || emitVerbs[name[0]]; logWords.Any(owner) && (emits || verb == 0 && !handlerVerbs[name[0]]) {
		return true
	} else if emits || name[0] == "create" || name[0] == "update" {
		return logWords.Any(name)
	}
	return name[0] == "audit" && verb&(Read|Delete) == 0 && name[len(name)-2] != "handler"
}

func (r *reader) purposeOfFunc(fn, handler *summary.Func, e *Effect) Purpose {
	named, ok := r.names[fn]
	if !ok {
		named.name, named.owner = namesOf(fn)
		r.names[fn] = named
	}
	name, owner := named.name, named.owner
	// The handler's own package is named for the tool's subject.
	if fn.Package() == handler.Package() {
		owner = owner[:len(owner)-1]
	}
	deletes := e.Kind&Delete != 0
	// A statement on a known table, or a call of a remote client, says itself what it changes.
	local := e.Medium == Files || e.Medium == Memory || e.Medium == Database && e.Table == "" || e.Kind&Changes == 0
	switch {
	case (e.Kind&(Changes|Unknown) != 0 || e.Medium == Files && loggerMethods[name[0]]) && (!deletes || e.Medium == Files) && !logWords.Any(r.errand) && isLogger(name, owner):
		return Logging
	case !deletes && r.says(accessWords, name) && (tallyVerbs[name[0]] || name[0] == "update" && slices.Contains(name, "last")):
		return Counting
	case local && r.says(cacheWords, owner), (e.Medium == Memory || e.Kind&Changes == 0) && r.says(cacheWords, name):
		return Caching
	case local && r.says(cacheWords, name):
		return MaybeCaching
	case e.Medium == Files && r.says(tempWords, name):
		return Temporary
	case (!deletes || local) && r.says(tokenWords, name), !deletes && r.says(signInWords, name):
		return Credentials
	case r.errand == nil && (setupVerbs[name[0]] || name[0] == "ensure" && e.Medium != Remote && e.Medium != Database || name[0] == "open" && e.Medium != Remote && !deletes) && (e.Target == nil || !e.Target.Has(flow.FromInput)):
		return Setup
	}
	return ""
}
