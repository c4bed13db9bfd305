package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// tiedToAddress reports whether the program tests its address before it serves with no guard.
func (l *logic) tiedToAddress() bool {
	if l.Address == nil {
		return false
	}
	sources := map[*flow.Value]bool{}
	l.end.Walk(l.Address, func(v *flow.Value) bool {
		sources[v] = v.Symbolic() && l.settingName(v) != ""
		return !sources[v]
	})
	return slices.ContainsFunc(l.atoms, func(a *atom) bool {
		return a.asksLoopback() && l.end.Find(a.subject, func(v *flow.Value) bool { return sources[v] }) != nil
	})
}

// text returns the constant that an atom's subject is compared with, or "".
func (a *atom) text() string {
	if a.constant != nil {
		return a.constant.Text
	}
	return a.equals
}

func (a *atom) asksLoopback() bool {
	call := a.subject.From()
	return call != nil && call.Name == "IsLoopback" || slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, a.text())
}

// isOwnHost reports whether v is the host of the very address that the program listens on, as text or parsed.
func (l *logic) isOwnHost(v *flow.Value) bool {
	if l.Address == nil {
		return false
	}
	call := v.From()
	switch joined := l.Address.From(); {
	case call != nil && call.ID == "net.ParseIP":
		return l.isOwnHost(call.Arg(0))
	case call != nil && call.ID == "net.SplitHostPort":
		return v.Int == 0 && call.Arg(0) == l.Address
	case joined != nil && joined.ID == "net.JoinHostPort":
		return joined.Arg(0) == v
	}
	return l.Address.Kind == flow.Concat && l.Address.Args[0] == v
}

// admitsWildcard reports whether a stranger gets in if the host of the program's address is empty or 0.0.0.0,
// but not if it is that of some other machine.
func (l *logic) admitsWildcard() bool {
	strangers := l.nobody.arrives()
	outcomes := func(host string) map[int]bool {
		given := map[int]bool{}
		for _, i := range l.Support(strangers) {
			if holds, ok := l.forHost(l.atoms[i], host); ok {
				given[i] = holds
			}
		}
		return given
	}
	admits := func(host string) bdd.Formula { return l.forSomeRequest(l.Given(strangers, outcomes(host))) }
	return l.Without(l.Or(admits(""), admits("0.0.0.0")), admits("192.0.2.1")) != bdd.False
}

// forHost tells how an atom comes out if the program listens on a host that is not loopback.
func (l *logic) forHost(a *atom, host string) (holds, known bool) {
	call := a.subject.From()
	switch {
	case call != nil && call.Name == "IsLoopback":
		return true, l.isOwnHost(call.Receiver()) // an atom holds if its subject is false
	case call != nil && call.Name == "IsUnspecified":
		return host != "0.0.0.0", l.isOwnHost(call.Receiver())
	}
	return a.text() == host, a.other == nil && l.isOwnHost(a.subject)
}
