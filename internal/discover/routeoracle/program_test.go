package routeoracle

import (
	"bufio"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

var seed = flag.Uint64("seed", 1, "picks the combinations and the cases")

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

const cases = "../../../testdata"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, name string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// newModule returns the folder of an empty module that can import what the cases can.
func newModule(t *testing.T) string {
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	goMod := string(must(os.ReadFile(cases + "/go.mod")))
	write(t, dir+"/go.mod", []byte(strings.Replace(goMod, "=> ../", "=> "+strconv.Quote(must(filepath.Abs("../../.."))), 1)))
	write(t, dir+"/go.sum", must(os.ReadFile(cases+"/go.sum")))
	return dir
}

// A source is the packages of a module.
type source struct {
	root     string
	packages []*load.Package
}

func read(t *testing.T, root string, patterns ...string) source {
	t.Helper()
	loaded := must(must(load.List(t.Context(), load.Config{Dir: root, Patterns: patterns})).Summaries(t.Context()))
	for _, problem := range loaded.Problems {
		if problem.Matched {
			t.Fatal(problem)
		}
	}
	return source{root, loaded.Packages}
}

// record returns what mcplint makes of the program in a folder.
func (s source) record(t *testing.T, folder string) *model.Program {
	t.Helper()
	dir := filepath.Join(s.root, folder)
	module := must((&project.Opener{Known: suite.Rules.Names()}).Open(dir, filepath.Join(s.root, "go.mod")))
	var packages []engine.Package
	for _, pkg := range s.packages {
		if strings.HasPrefix(pkg.Dir+string(filepath.Separator), dir+string(filepath.Separator)) {
			packages = append(packages, engine.Package{Package: pkg.Summary, Module: module})
		}
	}
	result := engine.New(packages, nil).Module(nil, engine.Options{})
	for _, err := range result.Errors {
		t.Fatal(err)
	}
	return result.Models[module]
}

func build(t *testing.T, root, folder string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "server.exe")
	command := exec.CommandContext(t.Context(), "go", "build", "-C", root, "-ldflags=-s -w", "-o", binary, "./"+folder)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

// serve runs a program until the test ends, and returns its listeners by the names under which it announces them.
// It waits for so many, or until the program falls silent. The program is to end when its input does.
func serve(t *testing.T, binary string, env []string, listeners int) map[string]server {
	t.Helper()
	command := exec.CommandContext(t.Context(), binary)
	command.Dir, command.Env = t.TempDir(), append([]string{"GIN_MODE=release"}, env...)
	if testing.Verbose() {
		command.Stderr = t.Output()
	}
	input, output := must(command.StdinPipe()), must(command.StdoutPipe())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = input.Close()
		_ = command.Wait() // it has been killed
	})
	announced := make(chan []string, listeners+64)
	go func() {
		defer close(announced)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if parts := strings.Split(lines.Text(), "\t"); len(parts) == 3 && parts[0] == "listening" {
				announced <- parts[1:]
			}
		}
	}()
	servers := map[string]server{}
	for patience := time.Minute; len(servers) < listeners; patience = 5 * time.Second {
		select {
		case parts, running := <-announced:
			if !running {
				return nil
			} else if !strings.HasPrefix(parts[1], "127.0.0.1:") {
				t.Fatalf("%s is not on loopback", parts[1])
			}
			servers[parts[0]] = server(parts[1])
		case <-time.After(patience):
			return servers
		}
	}
	return servers
}
