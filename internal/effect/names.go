package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/words"
)

// verbs tells what a word at the start of a name says that a function does.
var verbs = words.Index(map[Kind]string{
	Read: `get list read fetch find search query describe show view lookup count exists has is check head stat
			download watch inspect load scan select browse retrieve compare diff validate verify preview ping status
			history info logs stats explain estimate filter all next`,
	Write: `create add insert update upsert put patch set save store write edit modify replace rename move copy
			append apply post send publish submit upload import register enable disable activate deactivate start stop
			restart pause unpause resume cancel rerun retry trigger dispatch merge approve reject dismiss assign unassign
			lock unlock mark star unstar follow unfollow subscribe unsubscribe invite join leave archive unarchive
			restore fork transfer grant share unshare attach detach pin unpin scale deploy install upgrade rollback
			resize reboot kill push capture refund mutate reply react revoke reset change toggle schedule
			close notify resend reorder reprioritize rotate increment provision reopen acknowledge ban block unblock mute unmute`,
	Delete: `delete remove destroy drop purge truncate erase wipe prune uninstall terminate evict unlink clear`,
})

// alsoNouns are verbs that say nothing unless they come first, as in ReplicaSet or BlogPost.
var alsoNouns = words.SetOf(`next set store post patch copy lock mark star archive fork grant share pin scale schedule block
	trigger dispatch merge transfer upload import reply change push capture refund close invite join load filter all is has
	status history info logs stats view head check count query scan watch diff preview`)

// verbOf returns what a name says that a function does, or zero. The verb comes
// first, as in DeleteRepo, or after its subject, as in ContainerRemove.
func verbOf(name string) Kind {
	said := words.Split(name)
	for i, word := range said {
		kind := verbs[word]
		if kind == 0 || i > 0 && alsoNouns[word] && kind != Read {
			continue
		}
		if i > 0 && alsoNouns[word] && slices.ContainsFunc(said[i:], func(w string) bool { return verbs[w] != 0 && !alsoNouns[w] }) {
			continue
		}
		// GetOrCreate, FindAndDelete.
		for j := i + 1; j+1 < len(said); j++ {
			if said[j] == "or" || said[j] == "and" {
				kind = max(kind, verbs[said[j+1]])
			}
		}
		// ScheduleList and StoreGet are about a schedule and a store.
		if last := said[len(said)-1]; i == 0 && len(said) == 2 && alsoNouns[word] && (last == "list" || last == "get") && word != "set" {
			return Read
		}
		return kind
	}
	return 0
}

// NamesChange reports whether a name, such as a tool's, says that something is changed.
func NamesChange(name string) bool { return verbOf(name)&Changes != 0 }

// ownName returns the name of a function without its type, or that of the one around a literal.
func ownName(fn *summary.Func) string {
	id, _, _ := strings.Cut(fn.ID, "$")
	return id[strings.LastIndexByte(id, '.')+1:]
}

var (
	loggerNames   = words.SetOf("log logger logging slog metrics metric meter tracer tracing telemetry analytics statsd span counter histogram gauge")
	loggerMethods = words.SetOf(`log logf print printf println debug debugf debugw info infof infow warn warnf warnw warning warningf
		error errorf errorw fatal fatalf trace tracef with inc add observe record track start end emit`)
)

// isForeignLogger recognises a logger or a meter that is not in the table, by its package or type and its method.
func isForeignLogger(sym *flow.Symbol) bool {
	owner := words.Last(sym.Recv)
	return owner == "logger" || owner == "tracer" ||
		(loggerNames[path.Base(unversioned(sym.Pkg))] || loggerNames[owner]) && loggerMethods[words.First(sym.Name)]
}
