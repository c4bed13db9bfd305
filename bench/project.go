package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A project is a scratch copy of the folder under test.
type project struct {
	source, copy string
	dir          string // of the module, within the copy
	edited       string // a file of the most widely imported package
	importers    int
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
	if _, err := goOutput(ctx, p.dir, "list", "-deps", "-test", "./..."); err != nil {
		return nil, err
	}
	return p, p.chooseFile(ctx)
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

func (p *project) chooseFile(ctx context.Context) error {
	out, err := goOutput(ctx, p.dir, "list", "-json=ImportPath,Dir,GoFiles,Deps", "./...")
	if err != nil {
		return err
	}
	type listed struct {
		ImportPath, Dir string
		GoFiles, Deps   []string
	}
	var packages []listed
	importers := map[string]int{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var pkg listed
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		packages = append(packages, pkg)
		for _, path := range pkg.Deps {
			importers[path]++
		}
	}
	for _, pkg := range packages {
		if len(pkg.GoFiles) > 0 && (p.edited == "" || importers[pkg.ImportPath] > p.importers) {
			p.edited, p.importers = filepath.Join(pkg.Dir, pkg.GoFiles[0]), importers[pkg.ImportPath]
		}
	}
	if p.edited == "" {
		return fmt.Errorf("%s has no Go packages", p.source)
	}
	return nil
}

func (p *project) editedName() string {
	return filepath.Join(filepath.Base(filepath.Dir(p.edited)), filepath.Base(p.edited))
}

// addFunc returns an edit that adds a function which no cache has seen.
func (p *project) addFunc(prefix string) func() error {
	return func() error {
		src, err := os.ReadFile(p.edited)
		if err != nil {
			return err
		}
		p.edits++
		// Replacing the file keeps an edit from following a symbolic link out of the copy.
		if err := os.Remove(p.edited); err != nil {
			return err
		}
		return os.WriteFile(p.edited, fmt.Appendf(src, "\nfunc %s%d() int { return %[2]d }\n", prefix, p.edits), 0o666)
	}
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
