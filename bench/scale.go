package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// scale measures with dependencies cached and no own package cached, since the
// fixed cost of the dependencies would flatter the ratios.
func (b *bench) scale(ctx context.Context) error {
	base := b.shape
	tools, packages, depth := base, base, base
	tools.Tools, packages.Packages, depth.Depth = 10*base.Tools, 10*base.Packages, 10*base.Depth

	b.header("tools", "packages", "depth", "time", "÷ first", "peak memory", "÷ first", "tools found", "planted fault found")
	var first sample
	for i, s := range []shape{base, tools, packages, depth} {
		r := runner{filepath.Join(b.scratch, "server"+strconv.Itoa(i)), filepath.Join(b.scratch, "caches")}
		if err := generate(ctx, r.dir, s); err != nil {
			return err
		}
		names, err := b.toolNames(ctx, r)
		if err != nil {
			return err
		}
		cost, err := b.repeat(ctx, r, func() error { return touchAll(r.dir) }, b.mcplint, "-preset="+b.preset)
		if err != nil {
			return err
		}
		found, err := b.findsPlantedFault(ctx, r)
		if err != nil {
			return err
		}
		if i == 0 {
			first = cost
		}
		b.row(strconv.Itoa(s.Tools), strconv.Itoa(s.Packages), strconv.Itoa(s.Depth),
			seconds(cost.wall), ratio(cost.wall, first.wall), megabytes(cost.memory), ratio(cost.memory, first.memory),
			strconv.Itoa(len(names)), strconv.FormatBool(found))
	}
	return nil
}

// findsPlantedFault tells a fast analysis from one that gave up.
func (b *bench) findsPlantedFault(ctx context.Context, r runner) (bool, error) {
	type finding struct{ Rule, Check, Tool string }
	var report struct{ Findings []finding }
	err := b.decode(ctx, r, &report, "-format=json", "-preset="+b.preset)
	return slices.Contains(report.Findings, finding{"toolhints", "read-only-writes", plantedTool}), err
}

// touchAll moves all the code below dir, so that no tool's outcome is kept.
func touchAll(dir string) error {
	return filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		src, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(name, append([]byte("// Edited.\n\n"), src...), 0o666)
	})
}
