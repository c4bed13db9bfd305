package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

var situations = [...]string{"empty cache", "nothing changed", "handler edit", "API edit"}

// A profile is what one linter costs.
type profile struct {
	walls  [len(situations)]time.Duration
	memory int64
}

// profile measures a linter in each situation, and prints its row.
func (b *bench) profile(ctx context.Context, p *project, name string, args ...string) (profile, error) {
	r := runner{p.dir, filepath.Join(b.scratch, "caches")}
	prepare := [len(situations)]func() error{r.emptyCaches, func() error { return nil }, p.editHandler, p.editAPI}
	var result profile
	cells := []string{name}
	for i, situation := range situations {
		fmt.Fprintf(b.log, "measuring %s: %s\n", name, situation)
		s, err := b.repeat(ctx, r, prepare[i], args...)
		if err != nil {
			return result, err
		}
		result.walls[i], result.memory = s.wall, max(result.memory, s.memory)
		cells = append(cells, seconds(s.wall))
	}
	b.row(append(cells, megabytes(result.memory))...)
	return result, nil
}

func (b *bench) profileHeader() {
	b.header(slices.Concat([]string{""}, situations[:], []string{"peak memory"})...)
}

func (b *bench) ratioRow(name string, over, under profile) {
	cells := []string{"**" + name + "**"}
	for i := range situations {
		cells = append(cells, ratio(over.walls[i], under.walls[i]))
	}
	b.row(append(cells, ratio(over.memory, under.memory))...)
}

// best takes each figure from the profile that does best in it.
func best(profiles []profile) profile {
	result := profiles[0]
	for _, p := range profiles {
		for i := range situations {
			result.walls[i] = min(result.walls[i], p.walls[i])
		}
		result.memory = min(result.memory, p.memory)
	}
	return result
}

var (
	goVet       = []string{"go", "vet", "./..."}
	golangciRun = []string{"run", "--allow-parallel-runners"}
)

func (b *bench) peers(ctx context.Context, p *project) error {
	b.profileHeader()
	own, err := b.profile(ctx, p, "mcplint", b.mcplint, "-preset="+b.preset, "./...")
	if err != nil {
		return err
	}
	var peers []profile
	for _, peer := range []struct {
		name string
		args []string
	}{
		{"go vet", goVet},
		{"staticcheck", []string{"staticcheck", "./..."}},
		{"gosec", []string{"gosec", "-quiet", "./..."}},
		{"golangci-lint", slices.Concat([]string{"golangci-lint"}, golangciRun, []string{"--no-config", "./..."})},
	} {
		if _, err := findProgram(peer.args[0]); err != nil {
			b.row(peer.name, "not on PATH")
			continue
		}
		result, err := b.profile(ctx, p, peer.name, peer.args...)
		if err != nil {
			return err
		}
		peers = append(peers, result)
	}
	b.ratioRow("best peer ÷ mcplint", best(peers), own)
	return nil
}

const pluginConfig = `version: "2"
linters:
  enable: [mcplint]
  settings:
    custom:
      mcplint:
        type: module
`

func (b *bench) drivers(ctx context.Context, p *project) error {
	b.profileHeader()
	err := b.overhead(ctx, p, "go vet", goVet, []string{"go", "vet", "-vettool=" + b.mcplint, "./..."})
	if err != nil || b.plugin == "" {
		return err
	}
	binary, err := findProgram(b.plugin)
	if err != nil {
		return err
	}
	config := filepath.Join(p.dir, "bench-golangci.yml")
	if err := os.WriteFile(config, []byte(pluginConfig), 0o666); err != nil {
		return err
	}
	lint := func(flag string) []string {
		return slices.Concat([]string{binary}, golangciRun, []string{flag, "./..."})
	}
	return b.overhead(ctx, p, "golangci-lint", lint("--no-config"), lint("--config="+config))
}

func (b *bench) overhead(ctx context.Context, p *project, driver string, plain, withMcplint []string) error {
	without, err := b.profile(ctx, p, driver, plain...)
	if err != nil {
		return err
	}
	with, err := b.profile(ctx, p, driver+" with mcplint", withMcplint...)
	if err == nil {
		b.ratioRow("with ÷ without", with, without)
	}
	return err
}
