package mutate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mcplint/mcplint/internal/summary"
)

const (
	baselineLimit = 10 * time.Minute // as in go test
	leastLimit    = 30 * time.Second
	slowdown      = 10 // how many times longer than unchanged a mutant's tests may take
)

// A runner runs one thing at a time, since tests that share a port or a database would fail each other.
type runner struct {
	dir, tags string
	timeout   time.Duration
	originals map[*suite]original
	baselines map[string]outcome // by suite and tests
}

// An original is a suite's binary with every check in place.
type original struct{ path, fault string }

// An outcome is how a run of tests ended. Survived means that they passed.
type outcome struct {
	status Status
	detail string
	took   time.Duration
}

// tryAlone sets the status of a mutant. One that is marked as redundant stays so unless it is caught.
func (r *runner) tryAlone(ctx context.Context, m *Mutant, suites []*suite) error {
	result, err := r.try(ctx, removal{m}, suites)
	if m.Status != Redundant || result.status == Caught {
		m.Status, m.Detail = result.status, result.detail
	}
	return err
}

// try runs the tests that can reach some checks, without those. An error means that nothing can be tried.
func (r *runner) try(ctx context.Context, m removal, suites []*suite) (outcome, error) {
	passed, doubt, funcs := 0, outcome{}, m.funcs()
	for _, s := range suites {
		if len(s.spawners) == 0 && !slices.ContainsFunc(funcs, func(fn *summary.Func) bool { return s.links[fn.Package().Path] }) {
			continue
		}
		tests := s.reaching(funcs)
		if len(tests) == 0 && s.broken == "" {
			continue
		}
		result, err := r.trySuite(ctx, s, tests, m)
		switch {
		case err == nil && result.status == Survived:
			passed += len(tests)
		case err == nil && result.status == Failing:
			doubt = cmp.Or(doubt, result) // a suite that passes may still catch it
		default:
			return result, err
		}
	}
	survived := outcome{status: Survived, detail: fmt.Sprintf("the %d tests that can reach it still pass", passed)}
	switch passed {
	case 0:
		survived.detail = "no test reaches it"
	case 1:
		survived.detail = "the one test that can reach it still passes"
	}
	return cmp.Or(doubt, survived), nil
}

func (r *runner) trySuite(ctx context.Context, s *suite, tests []string, m removal) (outcome, error) {
	baseline, err := r.baseline(ctx, s, tests)
	if err != nil || baseline.status != Survived {
		return outcome{status: Failing, detail: "with the check in place, " + baseline.detail}, err
	}
	overlay, err := r.writeOverlay(m, nil)
	if err != nil {
		return outcome{}, err
	}
	binary := filepath.Join(r.dir, "mutant.test.exe")
	fault, err := r.build(ctx, s, binary, overlay)
	if err == nil && fault == "" && len(s.spawners) > 0 {
		// Or a test would fail for want of a server.
		fault, err = r.compile(ctx, filepath.Dir(m[0].edit.File), "build", "-o", os.DevNull, overlay)
	}
	if err != nil || fault != "" {
		return outcome{status: NotCompiled, detail: fault}, err
	}
	limit := cmp.Or(r.timeout, max(leastLimit, slowdown*baseline.took))
	result, err := r.testMutant(ctx, s, binary, tests, limit, m)
	if err != nil || result.status != Caught {
		return result, err
	}
	// A test may fail by chance, or because it has run before.
	again, err := r.testMutant(ctx, s, binary, tests, limit, m)
	if err == nil && again.status == Caught {
		if again, err = r.test(ctx, s, r.originals[s].path, tests, limit); again.status == Survived {
			return result, nil
		}
	}
	return outcome{status: Failing, detail: result.detail + " on some runs and not on others, whether or not the check is in place"}, err
}

func (r *runner) testMutant(ctx context.Context, s *suite, binary string, tests []string, limit time.Duration, m removal) (outcome, error) {
	if len(s.spawners) == 0 {
		return r.test(ctx, s, binary, tests, limit)
	}
	flags, err := r.inheritedFlags(ctx, s, m, time.Now().Add(limit))
	if err != nil {
		return outcome{}, err
	}
	return r.test(ctx, s, binary, tests, limit, "GOFLAGS="+flags)
}

// baseline runs the very tests that a mutant will face, since a test may rely on another that is left out.
func (r *runner) baseline(ctx context.Context, s *suite, tests []string) (outcome, error) {
	if s.broken != "" {
		return outcome{status: Failing, detail: s.broken}, nil
	}
	built, ok := r.originals[s]
	if !ok {
		var err error
		built.path = filepath.Join(r.dir, fmt.Sprintf("%d.test.exe", len(r.originals)))
		if built.fault, err = r.build(ctx, s, built.path); err != nil {
			return outcome{}, err
		}
		r.originals[s] = built
	}
	if built.fault != "" {
		return outcome{status: Failing, detail: "the tests of " + s.Path + " do not compile: " + built.fault}, nil
	}
	key := s.Path + " " + strings.Join(tests, " ")
	if result, ok := r.baselines[key]; ok {
		return result, nil
	}
	result, err := r.test(ctx, s, built.path, tests, cmp.Or(r.timeout, baselineLimit))
	r.baselines[key] = result
	return result, err
}

func (r *runner) build(ctx context.Context, s *suite, binary string, flags ...string) (fault string, err error) {
	// Linking is most of the cost, and debug information most of that.
	return r.compile(ctx, s.Dir, append([]string{"test", "-c", "-vet=off", "-ldflags=-s -w", "-o", binary}, flags...)...)
}

// compile runs the go command on the package in dir, and returns the compiler's first complaint, if it has one.
func (r *runner) compile(ctx context.Context, dir string, args ...string) (fault string, err error) {
	if r.tags != "" {
		args = append(args, "-tags="+r.tags)
	}
	output, err := r.execute(ctx, dir, nil, "go", args...)
	if _, failed := errors.AsType[*exec.ExitError](err); !failed {
		return "", err
	}
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "go: downloading") {
			return strings.TrimSpace(position.ReplaceAllString(line, "")), nil
		}
	}
	return err.Error(), nil
}

var (
	position   = regexp.MustCompile(`^.*mutant\d\.go:\d+:\d+: `)
	failedTest = regexp.MustCompile(`(?m)^--- FAIL: (\S+)`)
)

func (r *runner) test(ctx context.Context, s *suite, binary string, tests []string, limit time.Duration, env ...string) (outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	start := time.Now()
	output, err := r.execute(ctx, s.Dir, env, binary, "-test.paniconexit0", "-test.failfast", "-test.run=^("+strings.Join(tests, "|")+")$")
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch name := failedTest.FindStringSubmatch(output); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return outcome{status: Survived, took: time.Since(start)}, nil
	case ctx.Err() != nil:
		return outcome{status: TimedOut, detail: fmt.Sprintf("the tests of %s did not end in %v", s.Path, limit.Round(time.Millisecond))}, nil
	case !failed:
		return outcome{}, err
	case !exit.Exited():
		return outcome{status: Killed, detail: fmt.Sprintf("the tests of %s ended with %v", s.Path, exit)}, nil
	case name == nil:
		return outcome{status: Caught, detail: fmt.Sprintf("the tests of %s end with %v", s.Path, exit)}, nil
	default:
		return outcome{status: Caught, detail: s.Name + "." + name[1] + " fails"}, nil
	}
}

// execute runs a program in a folder. Its temporary files go with the runner's, and its children with it.
func (r *runner) execute(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOTMPDIR=" + r.dir, "TMPDIR=" + r.dir}, env)
	endWithChildren(cmd)
	output := new(tail)
	cmd.Stdout, cmd.Stderr = output, output
	err := cmd.Run()
	return string(*output), err
}

// A tail keeps the end of what is written to it, since a mutant may print for ever.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const size = 4 << 20
	if *t = append(*t, data...); len(*t) > 2*size {
		*t = slices.Delete(*t, 0, len(*t)-size)
	}
	return len(data), nil
}
