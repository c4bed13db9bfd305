package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Reach tells which strangers get to a point.
type Reach struct {
	Nobody bool // a caller with no credential
	Forger bool // one whose credential fails verification
}

// Any reports whether any stranger does.
func (r Reach) Any() bool { return r.Nobody || r.Forger }

// Possible reports whether any caller may get to what q asks about.
func Possible(q Question) bool {
	impossible, _ := answer(&q, true, func(l *logic) bool { return l.member.arrives() == bdd.False })
	return !impossible
}

// AdmitsNobody reports whether a caller with no credential is shown to call the tool of q with success, with the default
// settings and whatever else is known of who calls. That takes far less work than comparing callers does.
func AdmitsNobody(q Question) bool {
	q.Call.Alone = true
	admits, _ := answer(&q, false, func(l *logic) bool {
		arrives, defaults := l.nobody.arrives(), map[int]bool{}
		for _, i := range l.dependsOn(arrives, ofSetting) {
			defaults[i] = l.atoms[i].byDefault()
		}
		isAboutCaller := func(i int) bool {
			subject := l.atoms[i].subject
			return fromContext(subject) || subject.Has(flow.FromViewer|flow.FromCredential)
		}
		return l.whatever(l.Given(arrives, defaults), isAboutCaller) != bdd.False
	})
	return admits
}

// Reaches tells who gets to one of some points on the way to what q asks about or, with no points, who gets there.
// Where that cannot be worked out, everyone does.
func Reaches(q Question, points ...*flow.Cond) Reach {
	reach, ok := answer(&q, false, func(l *logic) Reach {
		gets := func(r *reader) bool {
			if len(points) == 0 {
				return r.arrives() != bdd.False
			}
			admitted := r.admitted()
			return slices.ContainsFunc(points, func(point *flow.Cond) bool { return l.Meet(admitted, r.holds(point)) })
		}
		reach := Reach{gets(l.nobody), gets(l.forger)}
		if !reach.Any() && !gets(l.member) {
			return Reach{true, true} // the evaluator has been there, so one of the two is mistaken
		}
		return reach
	})
	return Reach{reach.Nobody || !ok, reach.Forger || !ok}
}
