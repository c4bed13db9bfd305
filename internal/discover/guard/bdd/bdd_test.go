package bdd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const variables = 5

// A sample is a formula with its truth table: bit n tells whether it holds where variable i is bit i of n.
type sample struct {
	Formula
	truth uint32
}

func truthOf(holds func(row int) bool) (truth uint32) {
	for row := range 1 << variables {
		if holds(row) {
			truth |= 1 << row
		}
	}
	return truth
}

func TestAgreesWithTruthTables(t *testing.T) {
	table, random := New(1<<20), rand.New(rand.NewPCG(1, 2))
	samples := []sample{{False, 0}, {True, 1<<32 - 1}}
	for i := range variables {
		samples = append(samples, sample{table.Var(i), truthOf(func(row int) bool { return row>>i&1 == 1 })})
	}
	byTruth := map[uint32]Formula{}
	for range 5000 {
		pick := func() sample { return samples[random.IntN(len(samples))] }
		a, b, c, i := pick(), pick(), pick(), random.IntN(variables)
		at := func(row int) bool { return a.truth>>row&1 == 1 }
		made := []sample{
			{table.If(a.Formula, b.Formula, c.Formula), a.truth&b.truth | ^a.truth&c.truth},
			{table.Without(a.Formula, b.Formula), a.truth &^ b.truth},
			{table.Or(table.Not(a.Formula), table.And(b.Formula, c.Formula)), ^a.truth | b.truth&c.truth},
			{table.Given(a.Formula, map[int]bool{i: true}), truthOf(func(row int) bool { return at(row | 1<<i) })},
			{table.Exists(a.Formula, func(v int) bool { return v == i }), truthOf(func(row int) bool { return at(row) || at(row^1<<i) })},
		}
		for _, s := range slices.Concat(samples[:2+variables], made) {
			if old, ok := byTruth[s.truth]; ok && old != s.Formula {
				t.Fatalf("two formulas for the truth table %b", s.truth)
			}
			byTruth[s.truth] = s.Formula
		}
		if got, want := table.Meet(a.Formula, b.Formula), a.truth&b.truth != 0; got != want {
			t.Fatalf("Meet(%b, %b) = %v", a.truth, b.truth, got)
		}
		if got, want := slices.Contains(table.Support(a.Formula), i), made[3].truth != a.truth; got != want {
			t.Fatalf("%b depends on variable %d: %v, want %v", a.truth, i, got, want)
		}
		samples = append(samples, made[0], made[2], samples[2+i])
	}
}

func TestStopsAtItsLimit(t *testing.T) {
	// Pairs of variables that lie far apart take exponential space.
	table, f := New(1000), False
	for i := range 64 {
		f = table.Or(f, table.And(table.Var(i), table.Var(64+i)))
	}
	if !table.Full() || len(table.nodes) > 2000 {
		t.Errorf("full: %v, with %d nodes", table.Full(), len(table.nodes))
	}
}
