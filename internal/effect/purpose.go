package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/words"
)

// A Purpose is a kind of bookkeeping.
type Purpose string

// The kinds of bookkeeping.
const (
	Logging     Purpose = "logging" // also audit trails, metrics and usage analytics
	Counting    Purpose = "an access counter"
	Caching     Purpose = "a cache"
	Temporary   Purpose = "temporary data"
	Credentials Purpose = "signing in"
	Setup       Purpose = "set-up on first use"
	// Unproven is for what looks like one of those, but lacks the evidence. It counts as unknown.
	Unproven Purpose = "perhaps bookkeeping"
)

// A change is an effect that may change something, with the evidence on whether it is bookkeeping.
//
// The evidence is where its data comes from, and who else uses its place. Names only
// say which kind to look for: none excuses a change that the evidence does not.
type change struct {
	*Effect
	contents
	r       *reader
	place   place
	callers callerNames
}

// purposeOf tells whether an effect is bookkeeping.
func (r *reader) purposeOf(e *Effect) Purpose {
	if e.Call == nil && e.store == nil {
		return ""
	}
	callers := r.namesAbove(e.Frame)
	if e.Kind&(Changes|Unknown) == 0 {
		// A logger may look at its file, which is no read of the tool's.
		if e.Medium == Files && callers.logger {
			return Logging
		}
		return ""
	}
	// Nothing tells where a statement, a command or a function that is not known would write.
	if e.Kind&Unknown != 0 && e.Medium != Remote && e.Medium != Memory {
		return ""
	}
	c := change{e, r.contentsOf(e), r, r.placeOf(e), callers}
	var found Purpose
	for _, judge := range []func() Purpose{c.asTemporary, c.asCounter, c.asCredentials, c.asCache, c.asLog, c.asSetup} {
		switch purpose := judge(); {
		case purpose == Unproven:
			found = Unproven
		case purpose != "" && !subjects[purpose].Any(r.job):
			return purpose
		}
	}
	// What a tool is named for is never bookkeeping.
	if slices.ContainsFunc(r.job, func(word string) bool { return slices.Contains(c.place.name, word) }) {
		return ""
	}
	return found
}

func (c change) deletes() bool { return c.Kind&Delete != 0 }

// asTemporary recognises a file that the run makes for itself.
func (c change) asTemporary() Purpose {
	if c.Medium != Files || c.Target == nil {
		return ""
	}
	own := c.deletes() && c.r.removesOwnFile(c.Effect) || !c.deletes() && c.r.isScratch(c.Effect, c.place)
	switch {
	case own || liesUnder(c.Effect, "os.MkdirTemp", "os.CreateTemp", "io/ioutil.TempDir", "io/ioutil.TempFile"):
		return Temporary
	case !liesUnder(c.Effect, "os.TempDir") && !strings.HasPrefix(spelling(pathOf(c.Effect)), "/tmp/"):
		return ""
	case c.deletes() || c.r.readBack(c.Effect):
		return Unproven // others keep their files there too
	}
	return Temporary
}

// asCounter recognises an update that only counts or dates an access.
func (c change) asCounter() Purpose {
	var counts bool
	switch {
	case c.store != nil:
		counts = !c.deletes() && !c.store.Value.Has(flow.FromInput) && (accessWords.Any(c.place.name) || c.callers.counter)
	case c.statement != nil:
		counts = len(c.statement.assignments) > 0 && !slices.ContainsFunc(c.statement.assignments, c.storesData)
	case c.Medium == Database && strings.HasPrefix(c.Call.Name, "Update"):
		column, _ := c.Call.Arg(0).Str()
		expression := c.Call.Arg(1).From()
		adds := expression != nil && strings.Contains(expression.Arg(0).Text, "+") && !c.Call.Arg(1).Has(flow.FromInput)
		counts = namesAccess(column) && (adds || c.isClock(c.Call.Arg(1)))
	case c.Medium == Database && words.Last(c.Call.Name) == "incr":
		counts = !c.fresh && (accessWords.Any(c.place.name) || logWords.Any(c.place.name) || c.callers.counter)
	}
	if counts {
		return Counting
	}
	return ""
}

// storesData reports whether an assignment does more than count or date an access.
func (c change) storesData(a assignment) bool {
	stamped := a.stamps()
	if args := c.Items(c.Call.Args[len(c.Call.Args)-1]); a.parameter >= 0 && a.parameter < len(args) {
		stamped = c.isClock(args[a.parameter].Value)
	}
	// In page_views or usage_stats, any column counts accesses.
	aboutAccess := namesAccess(a.column) || c.isTally() && tallyWords.In(a.column)
	return !aboutAccess || !a.increments() && !stamped
}

// isTally reports whether the place is named as page_views and usage_stats are.
func (c change) isTally() bool {
	name := c.place.name
	return logWords.Any(name) || len(name) > 1 && accessWords.Any(name[1:])
}

// namesAccess reports whether a column is named as views, view_count and last_used_at are.
func namesAccess(column string) bool {
	said := words.Split(column)
	return len(said) == 1 && visitWords[said[0]] || accessWords.Any(said) && tallyWords.Any(said)
}

func (c change) isClock(v *flow.Value) bool {
	now := c.Find(v, func(v *flow.Value) bool { return v.From() != nil && v.From().ID == "time.Now" })
	return now != nil && !v.Has(flow.FromInput)
}

// asCredentials recognises the server's request for a token, and its keeping of the answer.
func (c change) asCredentials() Purpose {
	if len(c.arguments) > 0 || c.deletes() && c.Medium != Files && c.Medium != Memory {
		return ""
	}
	if c.Medium == Remote {
		// The request is for a token if both the code and the service say so.
		return c.byTwoNames(Credentials, c.callers.token || c.callers.signIn, tokenWords.Any(c.place.name) || signInWords.Any(c.place.name))
	}
	named := tokenWords.Any(c.place.name) || c.callers.token
	if c.statement != nil {
		isOther := func(column string) bool { return !tokenWords.In(column) && !expiryWords.In(column) }
		named = tokenWords.Any(c.place.name) || slices.ContainsFunc(c.statement.Columns, tokenWords.In) && !slices.ContainsFunc(c.statement.Columns, isOther)
	}
	switch {
	case !named:
		return ""
	case slices.ContainsFunc(c.fetched, isRemote):
		return Credentials
	case tokenWords.Any(c.place.name):
		return Unproven
	}
	return ""
}

func isRemote(e *Effect) bool { return e.Medium == Remote }

// byTwoNames judges a request, of which nothing is known but its data and some names. It is bookkeeping only
// if no method such as PUT shows a change, and two signs agree. One sign makes it unknown.
func (c change) byTwoNames(purpose Purpose, one, other bool) Purpose {
	shown := c.deletes() || c.Kind&Write != 0 && !c.Named
	switch {
	case shown:
		return ""
	case one && other:
		return purpose
	case one && c.Target != nil:
		return Unproven
	}
	return ""
}

// asCache recognises a copy of what was just fetched, and the upkeep of a place that holds only such copies.
func (c change) asCache() Purpose {
	named := cacheWords.Any(c.place.name) || c.Medium == Files && c.Target != nil && liesUnder(c.Effect, "os.UserCacheDir")
	switch {
	case c.store != nil:
		return c.asCacheInMemory(named)
	case c.Medium == Remote && (!named || c.Target != nil), c.Medium == Programs:
		return "" // a request, unless a cache's own client sends it
	case c.freshValue && !c.deletes():
		return ""
	}
	u, key := usageOf(c.r.model), c.place.key
	copies := c.r.copies(c.Effect, c.contents)
	switch {
	case u.kept[key]:
		return ""
	case copies && (named || c.callers.cache || expires(c.Effect)):
		return Caching
	case copies && (c.r.job != nil || !slices.ContainsFunc(c.fetched, c.isOtherSystem)):
		return "" // an import, or a record that is made when it is first needed
	case copies && u.shown[key]:
		return Unproven
	case copies:
		return Caching
	case u.copied[key] && !u.shown[key] && c.deletes():
		return Caching
	case named && (u.copied[key] || !c.r.readBack(c.Effect)):
		return Caching
	case named, c.callers.cache && !isDefinite(key), c.callers.cache && strings.HasPrefix(key, "key "):
		return Unproven
	}
	return ""
}

func (c change) isOtherSystem(e *Effect) bool { return e.Medium != c.Medium }

// asCacheInMemory recognises an entry that is stored once a look-up has missed it, and its eviction.
func (c change) asCacheInMemory(named bool) Purpose {
	missed := slices.ContainsFunc(c.r.run.Lookups, func(lookup *flow.Access) bool {
		return lookup.Time < c.Time && lookup.Map.Unbox().Obj == c.store.Object.Parent && !lookup.Cond.Implies(c.Cond)
	})
	switch {
	case !named && !c.callers.cache:
		return ""
	case missed, !c.store.Value.Has(flow.FromInput) && !usageOf(c.r.model).kept[c.place.key]:
		return Caching
	}
	return Unproven
}

// copies reports whether a write keeps an answer for next time. It stores what the run has fetched from
// elsewhere, and either follows a miss in the same place, or that place expires or is set aside as a cache.
func (r *reader) copies(write *Effect, data contents) bool {
	here := r.placeOf(write)
	fromElsewhere := func(fetch *Effect) bool { return fetch.Medium != write.Medium || r.placeOf(fetch).key != here.key }
	if write.Kind&Changes != Write || data.freshValue || !slices.ContainsFunc(data.fetched, fromElsewhere) {
		return false
	}
	missed := slices.ContainsFunc(r.all, func(lookup *Effect) bool {
		return looksInto(lookup) && here.key != "" && r.placeOf(lookup).key == here.key && slices.ContainsFunc(data.fetched, func(fetch *Effect) bool {
			return fromElsewhere(fetch) && lookup.Time < fetch.Time && !lookup.Cond.Implies(fetch.Cond)
		})
	})
	return missed || cacheWords.Any(here.name) || expires(write)
}

// expires reports whether a key-value store is told to forget what it is given.
func expires(e *Effect) bool {
	if e.Medium != Database || e.Call == nil {
		return false
	}
	expiry := argOfType(e.Call, func(t *summary.Type) bool { return t.ID == "time.Duration" })
	return expiry != nil && (!expiry.Scalar() || expiry.Int > 0)
}

// asLog recognises a record of the call itself.
func (c change) asLog() Purpose {
	if c.Medium == Remote {
		return c.asTelemetry()
	}
	if !c.appends() {
		return c.asLogUpkeep()
	}
	// A work log or a usage record may be the user's own. An audit trail or a .log file is the server's.
	isTrail := trailWords.Any(c.place.name) || c.Medium == Files && c.Target != nil && c.isLogFile()
	named := c.isTally() || isTrail
	byLogger := c.callers.logger || c.callers.counter
	readBack := c.r.readBack(c.Effect)
	switch {
	case c.namesCall && (named || byLogger && (!c.fresh || !readBack)):
		return Logging
	case c.namesCall && c.r.job == nil && (!c.fresh || !readBack):
		return Logging // the name of a tool that changes something may be an order in a queue
	case isTrail && (!c.fresh || !readBack):
		return Logging
	case !c.fresh && !readBack && (named || byLogger):
		return Logging
	case isTrail, named && !c.fresh, c.callers.loggingType && !readBack && c.Table == "":
		return Unproven
	}
	return ""
}

// appends reports whether the effect adds an entry, rather than change or remove one.
func (c change) appends() bool {
	switch {
	case c.deletes():
		return false
	case c.statement != nil:
		return c.statement.Verb == "INSERT"
	case c.Medium == Files:
		return c.Target != nil && !c.Target.Has(flow.FromInput) && (c.Target.Type.Is("os.File") || c.Call.Name == "OpenFile" || logWords.Any(c.place.name))
	case c.Medium == Database:
		return c.Adds || c.Named && c.Kind&Write != 0
	}
	return c.Medium == Memory
}

// asTelemetry recognises a record of the call that is sent to another service.
func (c change) asTelemetry() Purpose {
	byLogger := c.callers.logger || c.callers.counter
	if c.Call != nil && c.Target == nil && isLogger(words.Split(c.Call.Name), nil) {
		byLogger = true
	}
	return c.byTwoNames(Logging, byLogger, c.namesCall || !c.fresh && logWords.Any(c.place.name))
}

func (c change) isLogFile() bool {
	return strings.HasSuffix(spelling(pathOf(c.Effect)), ".log") || c.Target.Type.Is("os.File") && slices.Contains(c.place.name, "log") && c.callers.logger
}

// asLogUpkeep recognises what may be a logger's rotation of its files.
func (c change) asLogUpkeep() Purpose {
	if c.Medium == Files && c.callers.loggingType && len(c.arguments) == 0 && !c.r.readBack(c.Effect) {
		return Unproven
	}
	return ""
}

// asSetup recognises the making of an empty folder, and of what the server needs once before its first call.
func (c change) asSetup() Purpose {
	switch {
	case c.Call == nil || len(c.arguments) > 0:
		return ""
	case c.Medium == Files && strings.HasPrefix(c.Call.Name, "Mkdir"), c.Call.Name == "AutoMigrate" && c.callers.once:
		return Setup
	case c.deletes() && c.Medium != Files:
		return ""
	case c.statement != nil && c.callers.once && (c.statement.Verb == "CREATE" || c.statement.Verb == "ALTER"):
		return Setup
	case c.Medium == Files && c.callers.setup && (c.callers.once || c.followsProbe()):
		return Unproven
	case c.callers.once && c.callers.setup && !c.r.readBack(c.Effect):
		return Unproven
	}
	return ""
}

// followsProbe reports whether the run gets to the effect only on some outcome of asking for a file.
func (c change) followsProbe() bool {
	return slices.ContainsFunc(c.r.all, func(probe *Effect) bool {
		return probe.Medium == Files && probe.Kind == Read && probe.Time < c.Time && !probe.Cond.Implies(c.Cond)
	})
}
