//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestKilledWhileWriting kills each command that rewrites files, at seeded points
// between the first change in the folder and the last. The files are large so that this takes a while.
func TestKilledWhileWriting(t *testing.T) {
	filler := strings.Repeat("x", 1<<20)
	source := func(name string) string { return fmt.Sprintf("package m\n\nconst Bad%s = %q\n", name, filler) }
	for command, files := range map[string]map[string]string{
		"-fix":     {"a.go": source("A"), "b.go": source("B"), "c.go": source("C")},
		"baseline": {"a.go": source("A"), ".mcplint-baseline.yaml": "version: 1\n"},
		"approve example.com/gone": {
			"a.go": "package m\n", "mcplint.lock": "version: 1\ndependencies: [example.com/gone, example.com/" + filler + "]\n",
		},
	} {
		t.Run(command, func(t *testing.T) {
			t.Setenv("MCPLINT_CACHE", t.TempDir())
			files["go.mod"] = "module example.com/m\n\ngo 1.26\n"
			m := &linkedModule{t: t, dir: t.TempDir(), args: strings.Fields(command), old: files}

			var writing time.Duration
			m.run(func(_ *os.Process, since time.Duration) { writing = since })
			finished := m.read()
			if maps.Equal(finished, m.old) {
				t.Fatal("the command changes nothing")
			}

			const kills = 10
			random := rand.New(rand.NewPCG(1, 1))
			for i := range kills {
				// Squared, since what takes longest is waiting for the disk, when all has been written.
				share := (float64(i) + random.Float64()) / kills
				delay := time.Duration(share * share * float64(writing))
				m.run(func(p *os.Process, _ time.Duration) {
					for start := time.Now(); time.Since(start) < delay; { // a sleep is too coarse
					}
					_ = p.Kill() // it may have ended
				})
				for name, text := range m.read() {
					if text != m.old[name] && text != finished[name] {
						t.Fatalf("killed %v into writing, %s has %d bytes, and not %d or %d", delay, name, len(text), len(m.old[name]), len(finished[name]))
					}
				}
			}
		})
	}
}

// A linkedModule has each of its files as a symbolic link into the folder _kept, with an unusual mode.
type linkedModule struct {
	t    *testing.T
	dir  string
	args []string
	old  map[string]string
}

const unusualMode fs.FileMode = 0o640

func (m *linkedModule) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *linkedModule) kept() string { return filepath.Join(m.dir, "_kept") }

// run starts the command on the old files. It calls changed on each change that it sees, with the time since the first.
func (m *linkedModule) run(changed func(p *os.Process, since time.Duration)) {
	m.check(os.RemoveAll(m.dir))
	m.check(os.MkdirAll(m.kept(), 0o777))
	for name, text := range m.old {
		path := filepath.Join(m.kept(), name)
		m.check(os.WriteFile(path, []byte(text), unusualMode))
		m.check(os.Chmod(path, unusualMode))
		m.check(os.Symlink(path, filepath.Join(m.dir, name)))
		m.check(os.Link(path, filepath.Join(m.dir, "_old_"+name)))
	}
	seen := m.listing()
	cmd := exec.CommandContext(m.t.Context(), "toylint", m.args...)
	cmd.Dir = m.dir
	m.check(cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for first := (time.Time{}); len(ended) == 0; {
		if now := m.listing(); now != seen {
			if seen = now; first.IsZero() {
				first = time.Now()
			}
			changed(cmd.Process, time.Since(first))
		}
	}
}

// listing spells the names and sizes of the kept files.
func (m *linkedModule) listing() string {
	entries, err := os.ReadDir(m.kept())
	m.check(err)
	var list strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil { // or it has just been renamed
			fmt.Fprintln(&list, info.Name(), info.Size())
		}
	}
	return list.String()
}

// read returns the files, which must still be links to files of their mode. The go command must ignore any other.
func (m *linkedModule) read() map[string]string {
	files := map[string]string{}
	for name := range m.old {
		target, err := os.Readlink(filepath.Join(m.dir, name))
		m.check(err)
		info, err := os.Stat(target)
		m.check(err)
		if info.Mode() != unusualMode {
			m.t.Errorf("%s now has the mode %v", name, info.Mode())
		}
		text, err := os.ReadFile(target)
		m.check(err)
		files[name] = string(text)
		// On a busy machine, every kill may come too late to show this.
		if old, err := os.ReadFile(filepath.Join(m.dir, "_old_"+name)); err != nil || string(old) != m.old[name] {
			m.t.Errorf("%s was written in place", name)
		}
	}
	for _, dir := range []string{m.dir, m.kept()} {
		entries, err := os.ReadDir(dir)
		m.check(err)
		for _, entry := range entries {
			if _, known := files[entry.Name()]; !known && !strings.ContainsAny(entry.Name()[:1], "._") {
				m.t.Errorf("%s was left behind", entry.Name())
			}
		}
	}
	return files
}
