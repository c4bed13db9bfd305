package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A sample is the cost of one run, or the median time and peak memory of several.
type sample struct {
	wall   time.Duration
	memory int64
}

// A runner runs programs in one folder with one set of caches.
type runner struct{ dir, caches string }

func (r runner) emptyCaches() error { return os.RemoveAll(r.caches) }

// run accepts exit code 1, by which every linter here reports findings.
func (r runner) run(ctx context.Context, args ...string) (sample, []byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "GOCACHEPROG=")
	for _, name := range []string{"GOCACHE", "STATICCHECK_CACHE", "GOLANGCI_LINT_CACHE", "MCPLINT_CACHE"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(r.caches, name))
	}
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return sample{}, nil, fmt.Errorf("%.200s: %w\n%.2000s", strings.Join(args, " "), err, stderr.Bytes())
	}
	return sample{wall, peakMemory(cmd.ProcessState)}, stdout.Bytes(), nil
}

// repeat measures a command, calling prepare before each run.
func (b *bench) repeat(ctx context.Context, r runner, prepare func() error, args ...string) (sample, error) {
	var samples []sample
	for spent := time.Duration(0); len(samples) < b.runs && (len(samples) == 0 || spent < b.patience); {
		if err := prepare(); err != nil {
			return sample{}, err
		}
		s, _, err := r.run(ctx, args...)
		if err != nil {
			return sample{}, err
		}
		samples, spent = append(samples, s), spent+s.wall
	}
	return combine(samples), nil
}

func combine(samples []sample) sample {
	var walls []time.Duration
	var peak int64
	for _, s := range samples {
		walls, peak = append(walls, s.wall), max(peak, s.memory)
	}
	slices.Sort(walls)
	return sample{(walls[(len(walls)-1)/2] + walls[len(walls)/2]) / 2, peak}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func megabytes(n int64) string { return fmt.Sprintf("%d MB", n/1e6) }

func ratio[T ~int64](a, b T) string {
	if b == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f×", float64(a)/float64(b))
}

func (b *bench) row(cells ...string) { fmt.Fprintf(b.out, "| %s |\n", strings.Join(cells, " | ")) }

func (b *bench) header(cells ...string) {
	b.row(cells...)
	fmt.Fprintf(b.out, "|%s\n", strings.Repeat("---|", len(cells)))
}
