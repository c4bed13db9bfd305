package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Footprint is what the calls of a tool leave in its model.
type Footprint struct {
	// Funcs are the own functions that its handler calls, each once.
	Funcs []*summary.Func
	// Read also has those of its other calls, and of its variants.
	Read []*summary.Func
}

// Footprint returns it.
func (t *Tool) Footprint() Footprint {
	f, seen := Footprint{Funcs: t.funcs}, map[*summary.Func]bool{}
	for _, fn := range t.read.Funcs {
		if !seen[fn] {
			f.Read, seen[fn] = append(f.Read, fn), true
		}
	}
	return f
}

// Expect gives the tool the functions of a call that is yet to be adopted. [Tool.HandlerFunc] of any other goes by them.
func (t *Tool) Expect(funcs []*summary.Func) { t.funcs = funcs }

// Adopt lets the footprint of the same tool in an equal model stand for a call.
func (t *Tool) Adopt(f Footprint) {
	t.Release()
	t.called, t.funcs = true, f.Funcs
	t.Model.Machine.CountAsRun(f.Read)
}

// Forget drops the trace of the handler, so that [Tool.Call] makes it again.
func (t *Tool) Forget() {
	t.Release()
	t.called, t.variants = false, nil
}

// IsIsolated reports whether the tool is as start-up code has left it, and whether its calls have left the surface as it was.
// A handler can register tools.
func (t *Tool) IsIsolated() bool {
	return t.sealedWith == len(t.Registrations) && t.Model.builder.sealedServers == t.Model.serverCount() && !t.extends
}

// seal ends start-up.
func (b *Builder) seal() {
	b.Seal()
	m := b.Model
	m.Sealed, b.sealedServers = slices.Concat(m.Tools, m.Others), m.serverCount()
	for _, t := range m.Sealed {
		t.sealedWith = len(t.Registrations)
	}
}

// serverCount counts the servers, their middleware and their transports.
func (m *Model) serverCount() int {
	n := len(m.Servers) + len(m.Transports)
	for _, s := range m.Servers {
		n += len(s.Middleware)
	}
	return n
}

// extent grows with anything that code adds to the surface.
func (b *Builder) extent() int {
	m := b.Model
	return b.added + len(b.built) + len(m.Contracts) + len(m.Capabilities) + len(m.Approvals) + m.serverCount()
}
