// Package probe is the library of the generated programs. It gives them random input, and notes what they see.
package probe

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"time"
)

// A Request marks a function as a handler.
type Request struct{}

var (
	random  = rand.New(rand.NewPCG(1, 2))
	fuel    int
	current string
	seen    = map[string]bool{}
)

// Run starts a program, and then calls its handlers in a random order.
func Run(program int, start, a, b func(Request)) {
	call := func(name string, handler func(Request)) {
		current, fuel = fmt.Sprint(name, program), 30
		handler(Request{})
	}
	call("Start", start)
	for range 40 {
		if Flip() {
			call("A", a)
		} else {
			call("B", b)
		}
	}
}

// Print writes a line for each value that a handler has seen at a probe.
func Print() {
	for _, line := range slices.Sorted(maps.Keys(seen)) {
		fmt.Println(line)
	}
}

func See[T any](id int, v T) { seen[fmt.Sprintf("%s\t%d\t%v", current, id, v)] = true }

func Flip() bool { return random.IntN(2) == 0 }

// Again is mostly true, until the call has used up its fuel.
func Again() bool { fuel--; return fuel > 0 && random.IntN(4) > 0 }

func Text() string { return []string{"a", "b", "c", "", "other"}[random.IntN(5)] }

func List() []string { return slices.Collect(Words()) }

func Words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for Again() && yield(Text()) {
		}
	}
}

func JSON() []byte {
	return fmt.Appendf(nil, []string{`{}`, `{"S":%q}`, `{"a":%q}`, `{"B":true,"S":%q}`}[random.IntN(4)], Text())
}

func Fill(b *bool) { *b = Flip() }

func Each(f func()) {
	for Again() {
		f()
	}
}

// Risk may panic.
func Risk() {
	if Flip() {
		panic("risk")
	}
}

// After is a time-out that has passed.
func After() <-chan time.Time {
	c := make(chan time.Time)
	close(c)
	return c
}

// Spend uses up fuel, so that a loop which doubles a list ends soon.
func Spend() { fuel-- }
