package libraries

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

const errgroupPackage = "golang.org/x/sync/errgroup"

// maxMembers bounds the functions of one group whose errors are told apart.
const maxMembers = 8

// groups holds what the errgroups of the current run have started.
type groups struct{ members []member }

// A member is a function that an errgroup runs.
type member struct {
	group, err *flow.Value
	at         *flow.Cond
	repeats    bool
}

func (g *groups) model(sym *flow.Symbol) flow.Model {
	switch sym.ID {
	case errgroupPackage + ".Group.Go", errgroupPackage + ".Group.TryGo":
		return g.start
	case errgroupPackage + ".Group.Wait":
		return g.wait
	}
	return nil
}

func (g *groups) start(m *flow.Machine, c *flow.Call) *flow.Value {
	var err *flow.Value
	if c.Arg(0).Kind == flow.Func {
		err = m.CallBack(c.Arg(0), c)
	} else {
		m.Default(c)
		err = m.Derive(c.Arg(0))
	}
	g.members = append(g.members, member{c.Receiver(), err, c.Cond, m.Repeats()})
	return nil
}

// wait returns the error of any function that has failed, or nil if none has.
// Of a group that other requests or iterations add to, it knows nothing.
func (g *groups) wait(m *flow.Machine, c *flow.Call) *flow.Value {
	group := c.Receiver()
	members := slices.DeleteFunc(slices.Clone(g.members), func(one member) bool { return !flow.Same(one.group, group) })
	unsure := func(one member) bool { return one.repeats || !c.Cond.Implies(one.at) }
	if !m.Run().Made(group) || len(members) == 0 || len(members) > maxMembers || slices.ContainsFunc(members, unsure) {
		return nil
	}
	var alts []flow.Alt
	rest := c.Cond
	for _, one := range members {
		if one.err.IsNil() {
			continue
		}
		isNil := &flow.Value{Kind: flow.Operation, Op: token.EQL, Args: []*flow.Value{one.err, flow.Nil()}}
		notNil := &flow.Value{Kind: flow.Cast, Type: one.err.Type, Args: []*flow.Value{one.err}, NonNil: true}
		var failed *flow.Cond
		rest, failed = rest.Split(isNil.Mark(one.err.Labels()))
		alts = append(alts, flow.Alt{Value: notNil.Mark(one.err.Labels()), When: failed})
	}
	return flow.Choose(append(alts, flow.Alt{Value: flow.Nil(), When: rest})...)
}
