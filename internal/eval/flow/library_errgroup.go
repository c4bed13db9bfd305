package flow

import (
	"go/token"
	"slices"
)

const errgroup = "golang.org/x/sync/errgroup.Group"

// A member is a function that an errgroup runs.
type member struct {
	group, err *Value
	at         *Cond
	repeats    bool
}

func errgroupModels() map[string]Model {
	return map[string]Model{errgroup + ".Go": startInGroup, errgroup + ".TryGo": startInGroup, errgroup + ".Wait": waitForGroup}
}

func startInGroup(m *Machine, c *Call) *Value {
	var err *Value
	if c.Arg(0).Kind == Func {
		err = m.CallBack(c.Arg(0), c)
	} else {
		m.Default(c)
		err = m.derive(nil, c.Arg(0))
	}
	m.run.members = append(m.run.members, member{c.Receiver(), err, c.Cond, m.watch.repeats()})
	return nil
}

// waitForGroup returns the error of any function that has failed, or nil if none has.
// Of a group that other requests or iterations add to, it knows nothing.
func waitForGroup(m *Machine, c *Call) *Value {
	group := c.Receiver()
	members := slices.DeleteFunc(slices.Clone(m.run.members), func(one member) bool { return !same(one.group, group) })
	isLocal := group.Kind == Result && group.Call.Time > m.run.start || group.Kind == Pointer && group.Obj.born > m.run.start
	unsure := func(one member) bool { return one.repeats || !c.Cond.Implies(one.at) }
	if !isLocal || len(members) == 0 || len(members) > maxKeptApart || slices.ContainsFunc(members, unsure) {
		return nil
	}
	var alts []Alt
	rest := c.Cond
	for _, one := range members {
		if one.err.IsNil() {
			continue
		}
		var failed *Cond
		rest, failed = rest.split(operation(token.EQL, one.err, unset))
		alts = append(alts, Alt{&Value{Kind: Cast, Type: one.err.Type, Args: []*Value{one.err}, NonNil: true, labels: one.err.Labels()}, failed})
	}
	return Choose(append(alts, Alt{unset, rest})...)
}
