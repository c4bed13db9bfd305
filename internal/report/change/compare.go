package change

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/lock"
)

// A Diff is all that differs between two states.
type Diff struct {
	Changes []lock.Change
	// New holds indexes into the later state's Standing.
	New []int
	// Fixed are gone. Silenced are there, and have come to be kept quiet.
	Fixed, Silenced []Finding
}

// IsEmpty reports whether nothing differs.
func (d *Diff) IsEmpty() bool { return len(d.Changes)+len(d.New)+len(d.Fixed)+len(d.Silenced) == 0 }

// Compare tells how a module has changed. The zero State is that of one which does not exist.
func Compare(old, now *State) (*Diff, error) {
	before, oldErr := lock.Parse("the revision's surface", old.Surface)
	after, nowErr := lock.Parse("the surface", now.Surface)
	if err := errors.Join(oldErr, nowErr); err != nil {
		return nil, err
	}
	d := new(Diff)
	for _, c := range lock.Diff(before, after) {
		if c.Kind == lock.KindTool {
			c.Details = toolDetails(c, before.Named(c.Name), after.Named(c.Name))
		}
		if c.Op != lock.Changed || len(c.Details) > 0 {
			d.Changes = append(d.Changes, c)
		}
	}
	d.compareFacts(old.Facts, now.Facts)
	// A release that only raises the version changes nothing for an agent.
	if !slices.ContainsFunc(d.Changes, func(c lock.Change) bool { return c.Kind != lock.KindServer || !c.Free || c.Op != lock.Changed }) {
		d.Changes = nil
	}
	slices.SortStableFunc(d.Changes, func(a, b lock.Change) int { return cmp.Compare(rank(a), rank(b)) })
	d.compareFindings(old, now)
	return d, nil
}

// rank puts first what decides who gets in, and then what breaks clients.
func rank(c lock.Change) int {
	switch {
	case c.Kind == kindEndpoint || c.Kind == lock.KindPath:
		return 0
	case lock.Breaks(c.Details):
		return 1
	}
	return 2
}

// toolDetails adds what the lock leaves unsaid, since it needs no approval or is shown in its file.
func toolDetails(c lock.Change, old, now []lock.Tool) []lock.Detail {
	details := c.Details
	switch c.Op {
	case lock.Added:
		details = append(details, lock.Detail{Text: "its description", Now: now[0].Description})
		if names := now[0].Arguments(); len(names) > 0 {
			details = append(details, lock.Detail{Text: "it takes " + strings.Join(names, ", ")})
		}
	case lock.Changed:
		if c.Free {
			details = nil
		}
		if lost := reachOf(old).Beyond(reachOf(now)); len(lost) > 0 {
			details = append(details, lock.Detail{Text: "it can no longer " + strings.Join(lost, ", or ")})
		}
	case lock.Removed:
	}
	var distinct []lock.Detail
	for _, detail := range details {
		if !slices.Contains(distinct, detail) {
			distinct = append(distinct, detail)
		}
	}
	return distinct
}

func reachOf(tools []lock.Tool) (all lock.Reach) {
	for _, tool := range tools {
		all = all.With(tool.Reach)
	}
	return all
}

func (d *Diff) compareFacts(old, now []Fact) {
	values := func(facts []Fact, like Fact) (text string, found bool) {
		var texts []string
		for _, f := range facts {
			if f.Subject == like.Subject && f.Aspect == like.Aspect {
				texts = append(texts, f.Value)
			}
		}
		return strings.Join(slices.Sorted(slices.Values(texts)), "; "), texts != nil
	}
	for _, fact := range slices.Concat(now, old) {
		was, existed := values(old, fact)
		is, stays := values(now, fact)
		if was == is && existed == stays {
			continue
		}
		c, detail := d.changeOf(fact.Subject), factDetail(fact, was, is)
		switch {
		case fact.Aspect == exists && stays:
			c.Op = lock.Added
		case fact.Aspect == exists:
			c.Op, c.Details = lock.Removed, []lock.Detail{{Text: "clients can no longer reach it", Breaking: true}}
		case c.Op == lock.Added && fact.Aspect == whenOffered && is == "always":
		case c.Op != lock.Removed && !slices.Contains(c.Details, detail):
			c.Free, c.Details = false, append(c.Details, detail)
		}
	}
}

func factDetail(fact Fact, was, is string) lock.Detail {
	switch {
	case fact.IsProse:
		return lock.Detail{Text: "its " + fact.Aspect, Was: was, Now: is}
	case was == "":
		return lock.Detail{Text: fmt.Sprintf("%s: %s", fact.Aspect, is)}
	case is == "":
		return lock.Detail{Text: fmt.Sprintf("no longer so: %s %s", fact.Aspect, was)}
	}
	return lock.Detail{Text: fmt.Sprintf("%s was %q, now %q", fact.Aspect, was, is)}
}

func (d *Diff) changeOf(subject lock.Key) *lock.Change {
	i := slices.IndexFunc(d.Changes, func(c lock.Change) bool { return c.Key == subject })
	if i < 0 {
		i, d.Changes = len(d.Changes), append(d.Changes, lock.Change{Key: subject, Op: lock.Changed})
	}
	return &d.Changes[i]
}

func (d *Diff) compareFindings(old, now *State) {
	// One that was silenced and stands now is not the change's fault, but it fails the check from now on.
	gone, fresh := unmatched(old.Standing, now.Standing)
	d.New = fresh
	_, silenced := unmatched(old.Silenced, now.Silenced)
	d.Silenced = at(now.Silenced, silenced)
	fixed, _ := unmatched(at(old.Standing, gone), d.Silenced)
	d.Fixed = at(at(old.Standing, gone), fixed)
}

func at(findings []Finding, indexes []int) (chosen []Finding) {
	for _, i := range indexes {
		chosen = append(chosen, findings[i])
	}
	return chosen
}

// likenesses pair findings, the closest first: code may have moved to another file.
var likenesses = []func(a, b Finding) bool{
	func(a, b Finding) bool { return a.Key == b.Key && a.Message == b.Message },
	func(a, b Finding) bool { return a.Key == b.Key },
	func(a, b Finding) bool {
		return a.Check == b.Check && a.Tool == b.Tool && a.Subject == b.Subject && a.Message == b.Message
	},
}

// unmatched returns the indexes of the findings on each side that have no partner on the other.
func unmatched(old, now []Finding) (gone, fresh []int) {
	for i := range old {
		gone = append(gone, i)
	}
	for i := range now {
		fresh = append(fresh, i)
	}
	for _, alike := range likenesses {
		fresh = slices.DeleteFunc(fresh, func(i int) bool {
			partner := slices.IndexFunc(gone, func(j int) bool { return alike(old[j], now[i]) })
			if partner >= 0 {
				gone = slices.Delete(gone, partner, partner+1)
			}
			return partner >= 0
		})
	}
	return gone, fresh
}
