package flow_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

var (
	programCount = flag.Int("programs", 200, "how many programs to generate and run")
	firstSeed    = flag.Int("seed", 0, "the seed of the first")
)

const batchSize = 100 // programs in one package

// A sighting is a value that a handler has really had at a probe.
type sighting struct {
	probe int
	value string
}

// A batch is a package of generated programs that have been run.
type batch struct {
	first, end int
	sources    map[int]string
	pkg        *summary.Package
	sightings  map[string][]sighting // by handler
}

func runBatch(t *testing.T, first, end int) *batch {
	t.Helper()
	b := &batch{first: first, end: end, sources: map[int]string{}, sightings: map[string][]sighting{}}
	library, err := filepath.Abs("testdata/oracle/probe")
	if err != nil {
		t.Fatal(err)
	}
	var code, main strings.Builder
	numbers, kinds := 0, slices.Sorted(maps.Keys(forms))
	for seed := first; seed < end; seed++ {
		b.sources[seed] = generate(seed, kinds, &numbers)
		code.WriteString(b.sources[seed])
		fmt.Fprintf(&main, "probe.Run(%d, p.Start%[1]d, p.A%[1]d, p.B%[1]d)\n", seed)
	}
	dir := writeModule(t, map[string]string{
		"go.mod":      fmt.Sprintf("module p\n\ngo 1.26\n\nrequire example.com/probe v0.0.0\n\nreplace example.com/probe => %q\n", library),
		"p.go":        prelude + busyFunc + code.String(),
		"run/main.go": "package main\n\nimport (p \"p\"; \"example.com/probe\")\n\nfunc main() {\n" + main.String() + "probe.Print()\n}\n",
	})
	run := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l -dwarf=false", "./run")
	run.Dir, run.Stderr = dir, os.Stderr
	output, err := run.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		probe, _ := strconv.Atoi(fields[1])
		b.sightings[fields[0]] = append(b.sightings[fields[0]], sighting{probe, fields[2]})
	}
	b.pkg = summarise(t, dir)
	return b
}

// An account is what the evaluator says of one handler.
type account struct {
	values  map[int][]*flow.Value // by probe
	unknown bool                  // it says that it may have missed code
}

// evaluate returns the account of each handler. Those of the requests are made in the given order.
func (b *batch) evaluate(exhaustive bool, order ...string) map[string]account {
	config := configOf(b.pkg)
	config.Exhaustive = exhaustive
	config.Serves = func(sig *summary.Type) bool {
		return sig != nil && len(sig.Members) == 1 && sig.TypeOf(sig.Members[0]).Name == "Request"
	}
	m, accounts := flow.New(config), map[string]account{}
	call := func(name string) func() { return func() { m.Call(m.FuncValue(b.pkg.Func("p." + name))) } }
	start := m.Start(m.Initialize)
	for _, prefix := range append([]string{"Start"}, order...) {
		for seed := b.first; seed < b.end; seed++ {
			if name := fmt.Sprint(prefix, seed); prefix == "Start" {
				accounts[name] = accountOf(m.Start(call(name)), start)
			} else {
				accounts[name] = accountOf(m.Serve(start.Cond, func() { m.WatchOnly(flow.FromViewer); call(name)() }))
			}
		}
	}
	return accounts
}

func accountOf(runs ...*flow.Run) account {
	a := account{values: map[int][]*flow.Value{}, unknown: len(runs[0].Gaps) > 0}
	for i, run := range runs {
		for _, c := range run.Calls {
			if c.Name == "See" {
				a.values[int(c.Arg(0).Int)] = append(a.values[int(c.Arg(0).Int)], c.Arg(1))
			}
			a.unknown = a.unknown || i == 0 && (c.Fn != nil && c.Fn.From() == nil || c.Interface != nil && c.Name == "Do")
		}
	}
	return a
}

// judge tells whether v says that it is, may be, or is not the real value.
func judge(v *flow.Value, real string) flow.Answer {
	answer := flow.No
	for _, leaf := range v.Leaves() {
		text, soft := leaf.Text, v.Soft || leaf.Soft
		switch _, err := strconv.Atoi(real); {
		case !leaf.Scalar():
			answer = max(answer, flow.Maybe)
			continue
		case real == "true" || real == "false":
			text = strconv.FormatBool(leaf.Int != 0)
		case err == nil:
			text = strconv.FormatInt(leaf.Int, 10)
		default:
			soft = false // rules read a soft text as it stands
		}
		if text == real {
			return flow.Yes
		} else if soft {
			answer = flow.Maybe
		}
	}
	return answer
}

func (a account) judge(s sighting) flow.Answer {
	answer := flow.No
	for _, v := range a.values[s.probe] {
		answer = max(answer, judge(v, s.value))
	}
	return answer
}

func (a account) probes() []int { return slices.Sorted(maps.Keys(a.values)) }

// TestGeneratedPrograms runs programs, and holds every call and value that occurs against the evaluator's account.
// That account must be the same with no short cuts, and whichever handler is evaluated first.
func TestGeneratedPrograms(t *testing.T) {
	var named, open, unknown, wrong int
	batches := [][2]int{
		{79578, 79579},   // a copy of shared memory that is one of several
		{111489, 111490}, // the length of a map before and after a change
	}
	for first, end := *firstSeed, *firstSeed+*programCount; first < end; first += batchSize {
		batches = append(batches, [2]int{first, min(first+batchSize, end)})
	}
	for _, seeds := range batches {
		b := runBatch(t, seeds[0], seeds[1])
		accounts, swapped, exhaustive := b.evaluate(false, "A", "B"), b.evaluate(false, "B", "A"), b.evaluate(true, "A", "B")
		for seed := b.first; seed < b.end; seed++ {
			var faults []string
			for _, prefix := range handlers {
				name := fmt.Sprint(prefix, seed)
				a := accounts[name]
				for _, s := range b.sightings[name] {
					switch answer := a.judge(s); {
					case answer == flow.Yes:
						named++
					case answer == flow.Maybe:
						open++
					case a.unknown:
						unknown++
					default:
						faults = append(faults, fmt.Sprintf("%s has %q at probe %d, but the account has %s", name, s.value, s.probe, describe(a.values[s.probe])))
					}
				}
				for how, other := range map[string]account{"in the other order": swapped[name], "with no short cuts": exhaustive[name]} {
					if !slices.Equal(a.probes(), other.probes()) || a.unknown != other.unknown {
						faults = append(faults, fmt.Sprintf("%s reaches %v (unknown: %t), but %s %v (%t)", name, a.probes(), a.unknown, how, other.probes(), other.unknown))
					}
				}
			}
			if len(faults) > 0 {
				wrong++
				t.Errorf("seed %d: %s\n%s", seed, faults[0], b.sources[seed])
			}
		}
	}
	t.Logf("%d of %d programs are wrong; of the real values, %d are named, %d are left open, and %d lie behind a gap or an unknown call", wrong, *programCount, named, open, unknown)
	// An account that says "unknown" of everything would cover it all.
	if named < 2*(open+unknown) {
		t.Errorf("the accounts name only %d of %d values", named, named+open+unknown)
	}
}

func describe(values []*flow.Value) (texts []string) {
	for _, v := range values {
		texts = append(texts, v.Describe(2))
	}
	return texts
}
