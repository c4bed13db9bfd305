package toolargs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/argument"
	"github.com/mcplint/mcplint/internal/inspect/schema"
	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A place declares an argument, or reads it, itself or through what it calls.
type place struct {
	pos  summary.Position
	name string
}

// A stray is a place that reads an argument for tools that do not declare it.
type stray struct {
	place
	site     flow.Site // of the read; zero for a field
	handlers []*argument.Handler
}

// checkUndeclared makes one finding of all that the same tools lack, since one change to their schema mends it.
func checkUndeclared(handlers []*argument.Handler, tally *rule.Tally) {
	for rest := strays(handlers); len(rest) > 0; {
		first := rest[0]
		differs := func(s *stray) bool { return !slices.Equal(s.handlers, first.handlers) }
		group := slices.DeleteFunc(slices.Clone(rest), differs)
		rest = slices.DeleteFunc(rest, func(s *stray) bool { return !differs(s) })
		var names []string
		for _, s := range group {
			names = append(names, s.name)
		}
		for _, h := range first.handlers {
			tally.Add(undeclared, h.Tool, first.pos, strings.Join(names, " "), func(who string) finding.Finding { return describe(who, h, group) })
		}
	}
}

// strays returns the places in the order of the source.
func strays(handlers []*argument.Handler) []*stray {
	reads, fields := map[*argument.Handler][]surface.ArgumentRead{}, map[*argument.Handler][]*schema.Field{}
	right := map[place]bool{} // for some tool
	for _, h := range handlers {
		reads[h] = h.UndeclaredReads()
		for _, read := range h.Use.Reads {
			if !slices.ContainsFunc(reads[h], func(wrong surface.ArgumentRead) bool { return wrong.Name == read.Name }) {
				for site := read.Site; site.Frame != nil; site = site.Frame.Site {
					right[place{site.Pos(), read.Name}] = true
				}
			}
		}
		var offered []*schema.Field
		offered, fields[h] = h.Fields()
		for _, field := range offered {
			right[place{field.Pos, field.Name}] = true
		}
	}
	found := map[place]*stray{}
	add := func(h *argument.Handler, at place, site flow.Site) {
		if at.pos.IsValid() && !right[at] {
			found[at] = cmp.Or(found[at], &stray{place: at, site: site})
			found[at].handlers = slices.Compact(append(found[at].handlers, h))
		}
	}
	for _, h := range handlers {
		for _, read := range reads[h] {
			add(h, place{blame(read, right), read.Name}, read.Site)
		}
		for _, field := range fields[h] {
			add(h, place{field.Pos, field.Name}, flow.Site{})
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *stray) int { return cmp.Or(a.pos.Compare(b.pos), cmp.Compare(a.name, b.name)) })
}

// blame returns the code to change for a read: where the name is written or, if that is right for
// another tool, the call by which this tool gets there. If that too is right, or there is none,
// a wrapper or code deep in a shared helper looks for what only some tools offer.
func blame(read surface.ArgumentRead, right map[place]bool) summary.Position {
	site := read.Site
	for owner := site.Speller(read.Key); site.Frame != owner; {
		site = site.Frame.Site
	}
	if right[place{site.Pos(), read.Name}] {
		site = site.Frame.Site
	}
	return site.Pos()
}

func describe(who string, h *argument.Handler, group []*stray) finding.Finding {
	first := group[0]
	f := finding.Finding{Notes: []finding.Note{{Pos: h.Pos, Message: "the tool is defined here"}}}
	if first.site.Frame != nil {
		f.Path = rule.Path(first.site, strconv.Quote(first.name))
	}
	noun, names, it := "argument", strconv.Quote(first.name), "it"
	for _, s := range group[1:] {
		noun, names, it = "arguments", names+", "+strconv.Quote(s.name), "them"
		f.Notes = append(f.Notes, finding.Note{Pos: s.pos, Message: strconv.Quote(s.name) + " is read here"})
	}
	f.Message = fmt.Sprintf("%s reads %s %s, which its schema does not declare; the model cannot know to send %s", who, noun, names, it)
	f.Help = fmt.Sprintf("declare %s, or stop reading %[1]s", it)
	var ignored []string
	for _, p := range h.Unread() {
		ignored = append(ignored, p.Name)
	}
	if len(ignored) > 0 {
		f.Help = fmt.Sprintf("declare %s, or read %q, which is declared and never read", it, suggest.Nearest(first.name, ignored))
	}
	return f
}
