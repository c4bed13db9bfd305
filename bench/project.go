package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A project is a scratch copy of the folder under test.
type project struct {
	source, copy string
	dir          string  // of the module, within the copy
	handler      handler // where edits go
	edits        int
}

func openProject(ctx context.Context, source, module, scratch string) (*project, error) {
	p := &project{source: source, copy: scratch, dir: filepath.Join(scratch, module)}
	if !filepath.IsLocal(module) {
		return nil, errors.New("-module must name a subfolder")
	}
	if err := p.restore(); err != nil {
		return nil, err
	}
	// This also downloads what is missing, tests' imports included, before any clock runs.
	_, err := goOutput(ctx, p.dir, "list", "-deps", "-test", "./...")
	return p, err
}

func (p *project) restore() error {
	if err := os.RemoveAll(p.copy); err != nil {
		return err
	}
	if err := os.CopyFS(p.copy, os.DirFS(p.source)); err != nil {
		return fmt.Errorf("copying %s: %w", p.source, err)
	}
	return nil
}

func goOutput(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return out, nil
}
