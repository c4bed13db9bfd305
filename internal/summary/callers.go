package summary

import (
	"iter"
	"slices"
)

// Callers tells which functions name which, by calling them or taking their value.
// A call through an interface names every method of that name.
type Callers map[string][]*Func

// Add records what the functions of p name.
func (c Callers) Add(p *Package) {
	for _, fn := range p.Funcs {
		for index := range fn.Named() {
			if callee := p.Callees[index]; callee.Interface != 0 {
				c.Link(fn, callee.Name)
			} else {
				c.Link(fn, callee.ID)
			}
		}
	}
}

// Link records that fn names a function, by its ID, or an interface's method, by its name.
func (c Callers) Link(fn *Func, name string) {
	if callers := c[name]; len(callers) == 0 || callers[len(callers)-1] != fn {
		c[name] = append(callers, fn)
	}
}

// LeadingTo yields funcs and all that lead to them, nearest first. It passes over
// those in seen, and adds to it those that it yields.
func (c Callers) LeadingTo(funcs []*Func, throughInterfaces bool, seen map[*Func]bool) iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		for queue := slices.Clip(funcs); len(queue) > 0; queue = queue[1:] {
			fn := queue[0]
			if seen[fn] {
				continue
			}
			if seen[fn] = true; !yield(fn) {
				return
			}
			if queue = append(queue, c[fn.ID]...); throughInterfaces {
				queue = append(queue, c[fn.Method]...)
			}
		}
	}
}

// AllLeadingTo returns the set of funcs and all that lead to them.
func (c Callers) AllLeadingTo(funcs []*Func, throughInterfaces bool) map[*Func]bool {
	all := map[*Func]bool{}
	for range c.LeadingTo(funcs, throughInterfaces, all) { // the walk fills the set
	}
	return all
}
