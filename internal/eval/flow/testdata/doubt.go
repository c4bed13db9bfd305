package cases

import (
	"maps"

	"example.com/flow/probe"
)

func AnyKeyMayBeDeleted() {
	table, last := map[string]string{"a": "kept"}, "none"
	delete(table, probe.Text())
	for _, last = range maps.Clone(table) {
	}
	probe.Is(last, `{"none" | "kept"}`)
}

func AListMayBeEmptyThoughNoElementIsRead() {
	var list []string
	if probe.Maybe() {
		list = append(list, "a")
	}
	state := "before"
	for i := 0; i < len(list); i++ {
		state = "after"
	}
	probe.Is(state, `{"before" | "after"}`)
}

type cell struct{ text string }

func APanicMayComeBetweenStoresToANewVariable() {
	p := &cell{"old"}
	func() {
		defer func() { _ = recover() }()
		p = &cell{"new"}
		probe.Text()
		*p = cell{"last"}
	}()
	probe.Is(p.text, `{"last" | "new" | "old"}`)
}

func ALaterIterationCopiesWhatAnEarlierStored() {
	p, copied := &cell{"first"}, cell{"none"}
	for probe.Maybe() {
		copied = *p
		p.text = "second"
	}
	probe.Is(copied.text, `{"first" | "second" | "none"}`)
}

func OneListStoredTwiceHidesNoEarlierOne() {
	other, list := []string{"other"}, &[]string{"first"}
	if probe.Maybe() {
		*list = other
	}
	if probe.Maybe() {
		*list = other
	}
	probe.Is((*list)[0], `{"other" | "first"}`)
}

func AnyEntryMayComeFirst() {
	first := "none"
	for _, first = range map[string]string{"a": "one", "b": "two"} {
		if len(first) > 0 {
			break
		}
	}
	probe.Is(first, `{"one" | "two"}`)
}
