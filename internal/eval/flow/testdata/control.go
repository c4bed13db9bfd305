package cases

import (
	"os"
	"time"

	"example.com/flow/probe"
)

func KnownListsAreUnrolled() {
	all := ""
	for i, s := range []string{"a", "b", "c"} {
		if i != 1 {
			all += s
		}
	}
	probe.Is(all, `"ac"`)
}

func ConditionalElementsMayBeSkipped() {
	list := []string{"a"}
	if probe.Maybe() {
		list = append(list, "b")
	}
	last := ""
	for _, s := range list {
		last = s
	}
	probe.Is(last, `{"a" | "b"}`)
}

func LaterIterationsAreNotRuledOut() {
	first := true
	state := &struct{ done bool }{}
	for probe.Maybe() {
		if !first {
			probe.Is(1, "1")
		}
		if state.done {
			probe.Is(2, "2")
		}
		first, state.done = false, true
	}
}

func CallbacksCannotRelyOnVariables() {
	ready := false
	time.AfterFunc(time.Second, func() {
		if ready {
			probe.Is(1, "1")
		}
	})
	ready = true
}

func fatal() { os.Exit(1) }

func NothingFollowsAnExit() {
	defer probe.Is(1, "1")
	fatal()
	probe.Never()
}

type store interface{ name() string }

type disk struct{ label string }

func (d disk) name() string { return d.label }

type mock struct{}

func (mock) name() string { probe.Never(); return "" }

type cached struct{ store }

type holder[T store] struct{ inner T }

func (h *holder[T]) name() string { return h.inner.name() }

func InterfacesHoldWhatWasPutInThem() {
	var s store = cached{&holder[*disk]{&disk{"disk"}}}
	name := s.name
	probe.Is(name(), `"disk"`)
	if _, ok := s.(mock); ok {
		probe.Never()
	}
}

func countDown(n int) int {
	if n > 0 {
		return countDown(n-1) + countDown(n-2)
	}
	probe.Is(1, "1")
	return 0
}

func RecursionEnds() { countDown(len(probe.Text())) }
