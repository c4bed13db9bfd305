package inspect

import (
	"reflect"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/tie"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// A parcel is an outcome on its way to another recorder. Its pointers into the rest of the record are cut, and listed apart.
type parcel struct {
	Outcome *outcome
	// Links has an index for each such pointer, in the order of [walk], or -1 for nil.
	Links []int
	// Addresses are those of the functions in its footprint. The links index them, and so does Called for those of its handler.
	Addresses []string
	Called    []int
	// Files hold the code that the call has run, and the positions that the outcome names.
	Files []string
}

// A link is one pointer of an outcome into the rest of the record.
type link interface {
	index() (i int, found bool)
	set(i int) (found bool)
}

type linkTo[T any] struct {
	pointer **T
	among   []*T
}

func (l linkTo[T]) index() (int, bool) {
	i := slices.Index(l.among, *l.pointer)
	return i, i >= 0 || *l.pointer == nil
}

func (l linkTo[T]) set(i int) bool {
	if *l.pointer = nil; i >= 0 && i < len(l.among) {
		*l.pointer = l.among[i]
	}
	return i < 0 || *l.pointer != nil
}

// targets are what the links of one tool's outcome can point to.
type targets struct {
	*recorder
	tool    *surface.Tool
	outcome *outcome
	funcs   []*summary.Func
}

// linkAt returns nil for a pointer to a part of the outcome itself.
func (t targets) linkAt(pointer reflect.Value) link {
	switch p := pointer.Addr().Interface().(type) {
	case **summary.Func:
		return linkTo[summary.Func]{p, t.funcs}
	case **model.Tool:
		return linkTo[model.Tool]{p, []*model.Tool{&t.recorder.tool(t.tool).Tool}}
	case **model.Endpoint:
		return linkTo[model.Endpoint]{p, t.Endpoints}
	case **model.Contract:
		var contracts []*model.Contract
		for _, c := range t.m.Contracts {
			contracts = append(contracts, t.contract(c))
		}
		return linkTo[model.Contract]{p, contracts}
	case **schema.Node:
		var nodes []*schema.Node
		properties, _ := t.tool.InputSchema().Properties()
		for _, property := range properties {
			nodes = append(nodes, property.Value)
		}
		return linkTo[schema.Node]{p, nodes}
	case **tie.Entry:
		if p != &t.outcome.Entry {
			return linkTo[tie.Entry]{p, []*tie.Entry{t.outcome.Entry}}
		}
	}
	return nil
}

// links returns those of the outcome, and the files that it names.
func (t targets) links() (links []link, files []string) {
	walk(reflect.ValueOf(t.outcome).Elem(), func(v reflect.Value) bool {
		if v.Type() == reflect.TypeFor[summary.Position]() {
			files = appendNew(files, v.FieldByName("File").String())
			return false
		}
		if v.Kind() == reflect.Pointer {
			if l := t.linkAt(v); l != nil {
				links = append(links, l)
				return false
			}
		}
		return true
	})
	return links, files
}

// walk visits v and, wherever visit returns true, its parts. The values of maps hold no pointers.
func walk(v reflect.Value, visit func(reflect.Value) bool) {
	if !visit(v) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			walk(v.Elem(), visit)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			walk(field, visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			walk(v.Index(i), visit)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			walk(key, visit)
			walk(value, visit)
		}
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// wrap cuts the links of a tool's outcome. If that cannot travel, it leaves them and returns nil.
func (r *recorder) wrap(t *surface.Tool, o *outcome) *parcel {
	if o == nil || !o.IsPortable {
		return nil
	}
	bare := *o
	bare.Footprint = surface.Footprint{}
	p, funcs := &parcel{Outcome: &bare}, o.Read
	for _, fn := range o.Funcs {
		p.Called = append(p.Called, slices.Index(funcs, fn))
	}
	links, files := targets{r, t, &bare, funcs}.links()
	for _, l := range links {
		i, found := l.index()
		if !found {
			return nil
		}
		p.Links = append(p.Links, i)
	}
	for _, fn := range funcs {
		if p.Addresses = append(p.Addresses, fn.Address()); !fn.Wrapper {
			files = appendNew(files, fn.Position().File)
		}
	}
	for _, l := range links {
		l.set(-1)
	}
	p.Files = files
	return p
}

// unwrap points the links of a parcel into this record, and reports whether it has all that they name.
func (r *recorder) unwrap(t *surface.Tool, p *parcel) bool {
	funcs := make([]*summary.Func, len(p.Addresses))
	for i, address := range p.Addresses {
		if funcs[i] = r.m.Machine.FuncAt(address); funcs[i] == nil {
			return false
		}
	}
	links, _ := targets{r, t, p.Outcome, funcs}.links()
	for i, l := range links {
		if !l.set(p.Links[i]) {
			return false
		}
	}
	p.Outcome.Read = funcs
	for _, i := range p.Called {
		p.Outcome.Funcs = append(p.Outcome.Funcs, funcs[i])
	}
	return true
}
