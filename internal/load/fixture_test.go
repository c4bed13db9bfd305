package load

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"GOPROXY": "off", "GOFLAGS": "-buildvcs=false", "GOWORK": ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

const goMod = "-- go.mod --\nmodule m\n\ngo 1.24\n"

// extract writes an archive to a new folder, whose name has a space in it.
func extract(t *testing.T, archive string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my project")
	update(t, dir, archive)
	return dir
}

func update(t *testing.T, dir, archive string) {
	t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		name := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func mustLoad(t *testing.T, cfg Config) (*Listing, *Result) {
	t.Helper()
	listing, err := List(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	result, err := listing.Summaries(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return listing, result
}

func mustLoadTests(t *testing.T, listing *Listing) *Result {
	t.Helper()
	result, err := listing.Tests(t.Context(), func(*Package) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// paths spells the packages in order, with the unmatched ones in brackets.
func paths(result *Result) string {
	var words []string
	for _, p := range result.Packages {
		if p.Matched {
			words = append(words, p.Path)
		} else {
			words = append(words, "("+p.Path+")")
		}
	}
	return strings.Join(words, " ")
}

// funcs lists the IDs of all summarised functions.
func funcs(result *Result) []string {
	var ids []string
	for _, p := range result.Packages {
		for _, f := range p.Summary.Funcs {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

func encode(t *testing.T, results ...*Result) []byte {
	t.Helper()
	var out bytes.Buffer
	for _, result := range results {
		for _, p := range result.Packages {
			data, err := p.Summary.Encode()
			if err != nil {
				t.Fatal(err)
			}
			out.Write(data)
		}
		for _, problem := range result.Problems {
			out.WriteString(problem.String())
		}
	}
	return out.Bytes()
}

// wantProblems checks that each problem contains its fragment, in order.
func wantProblems(t *testing.T, result *Result, fragments ...string) {
	t.Helper()
	if !slices.EqualFunc(result.Problems, fragments, func(p Problem, fragment string) bool {
		return strings.Contains(filepath.ToSlash(p.String()), fragment)
	}) {
		t.Errorf("problems:\n%q\nwant:\n%q", result.Problems, fragments)
	}
}
