package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// commands times each subcommand after a handler edit, so that no finished report is in the cache.
func (b *bench) commands(ctx context.Context, p *project) error {
	r := runner{p.dir, filepath.Join(b.scratch, "caches")}
	names, err := b.toolNames(ctx, r) // which also warms the cache
	if err != nil {
		return err
	}
	preset := "-preset=" + b.preset
	commands := [][]string{{preset}, {"tools"}, {"-format=review", preset}, {"-fix", preset}}
	if len(names) > 0 {
		commands = append(commands, []string{"approve", names[0]})
	}
	if b.mutate {
		commands = append(commands, []string{"mutate"})
	}
	prepare := func() error {
		if err := p.restore(); err != nil {
			return err
		}
		return p.editHandler()
	}

	b.header("after a handler edit", "time", "÷ check", "peak memory")
	var check sample
	var failures []error
	for i, args := range commands {
		name := "`mcplint " + strings.Join(args, " ") + "`"
		s, err := b.repeat(ctx, r, prepare, append([]string{b.mcplint}, args...)...)
		if err != nil {
			b.row(name, "failed")
			failures = append(failures, err)
			continue
		}
		if i == 0 {
			check = s
		}
		b.row(name, seconds(s.wall), ratio(s.wall, check.wall), megabytes(s.memory))
	}
	return errors.Join(failures...)
}

// A tool is an entry of mcplint's catalogue.
type tool struct {
	Name, Handler string
	ReadOnly      bool
}

func (b *bench) tools(ctx context.Context, r runner) ([]tool, error) {
	var catalogue struct{ Tools []tool }
	err := b.decode(ctx, r, &catalogue, "tools", "-format=json")
	return catalogue.Tools, err
}

// toolNames lists the tools in the catalogue, those that are not read-only first, since they need approval.
func (b *bench) toolNames(ctx context.Context, r runner) ([]string, error) {
	tools, err := b.tools(ctx, r)
	if err != nil {
		return nil, err
	}
	var writing, reading []string
	for _, tool := range tools {
		if tool.ReadOnly {
			reading = append(reading, tool.Name)
		} else if tool.Name != "" {
			writing = append(writing, tool.Name)
		}
	}
	return append(writing, reading...), nil
}

func (b *bench) decode(ctx context.Context, r runner, into any, args ...string) error {
	_, out, err := r.run(ctx, append([]string{b.mcplint}, args...)...)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(out, into); err != nil {
		return fmt.Errorf("reading the output of mcplint %s: %w", strings.Join(args, " "), err)
	}
	return nil
}
