package token

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A place names shared memory in a way that is the same in every run. It is empty for none.
type place model.Place

func (p place) record() model.Place { return model.Place(p) }

func placeOf(o *flow.Object) place {
	switch {
	case o.Key != nil:
		return placeOf(o.Parent).under(o.Key)
	case o.Parent != nil:
		return placeOf(o.Parent).part(o.Name)
	case o.Base() != nil:
		return placeOfValue(o.Base())
	case o.Made != nil:
		return madeAt(*o.Made)
	}
	return place{o.Name}
}

// placeOfValue names what a pointer, a map or a library's value stands for.
func placeOfValue(v *flow.Value) place {
	switch v = v.Unbox(); v.Kind {
	case flow.Pointer, flow.Map:
		return placeOf(v.Obj)
	case flow.Field:
		return placeOfValue(v.Args[0]).part(v.Text)
	case flow.Cast:
		return placeOfValue(v.Args[0])
	case flow.Result:
		return madeAt(v.Call.Site)
	}
	return place{v.Text}
}

// madeAt tells apart the things that one constructor makes by the calls that lead to it.
// It uses no lines, as a tool's outcome is kept across an edit that only moves them.
func madeAt(site flow.Site) place {
	var way strings.Builder
	for ; site.Frame != nil; site = site.Frame.Site {
		if site.Instr != nil {
			fmt.Fprint(&way, site.Frame.Func.ID, "#", site.Index(), " ")
		}
	}
	return place{way.String()}
}

func (p place) part(name string) place { return append(slices.Clip(p), name) }

// under names the entries whose keys start with the same constant.
func (p place) under(key *flow.Value) place {
	if key = key.Unbox(); key.Kind == flow.Concat {
		key = key.Args[0]
	}
	start, _ := key.Str()
	return p.part("[" + start + "]")
}

// sharedTable returns the place of a map or a library's cache, if all callers share that.
func (c *cacher) sharedTable(table *flow.Value) (place, bool) {
	if i := slices.IndexFunc(table.Leaves(), c.lasts); i >= 0 {
		return placeOfValue(table.Leaves()[i]), true
	}
	return nil, false
}
