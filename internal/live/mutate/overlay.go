package mutate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// A removal is the checks that are gone at one time. Their edits do not overlap.
type removal []*Mutant

func (checks removal) funcs() (all []*summary.Func) {
	for _, m := range checks {
		all = append(all, m.funcs...)
	}
	return all
}

// sources returns the changed files by name.
func (checks removal) sources() (map[string]string, error) {
	lastFirst := slices.SortedFunc(slices.Values(checks), func(a, b *Mutant) int { return b.edit.Start - a.edit.Start })
	changed := map[string]string{}
	for _, m := range lastFirst {
		if src, err := os.ReadFile(m.edit.File); err != nil {
			return nil, err
		} else if string(src) != m.source {
			return nil, fmt.Errorf("%s changed while the mutants ran", m.edit.File)
		}
		src := cmp.Or(changed[m.edit.File], m.source)
		changed[m.edit.File] = src[:m.edit.Start] + m.edit.Text + src[m.edit.End:]
	}
	return changed, nil
}

// writeOverlay returns the flag that makes the go command see a mutant, with one more file beside it unless extra is nil.
func (r *runner) writeOverlay(checks removal, extra []byte) (flag string, err error) {
	changed, err := checks.sources()
	if err != nil {
		return "", err
	}
	write := func(name string, data []byte) string {
		name = filepath.Join(r.dir, name)
		err = errors.Join(err, os.WriteFile(name, data, 0o600))
		return name
	}
	replace := map[string]string{}
	for file, src := range changed {
		replace[file] = write(fmt.Sprintf("mutant%d.go", len(replace)), []byte(src))
	}
	if extra != nil {
		replace[filepath.Join(filepath.Dir(checks[0].edit.File), "mcplint_mutant.go")] = write("extra.go", extra)
	}
	index, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always marshal
	flag = "-overlay=" + write("overlay.json", index)
	return flag, err
}

// expiry keeps a server that a test has built, and left behind, from ever being used without its check.
const expiry = `package %s

import mcplinttime "time"

func init() {
	if mcplinttime.Now().Unix() > %d {
		panic("this program was built under mcplint mutate, without an access check; build it again")
	}
}
`

// inheritedFlags returns the GOFLAGS under which a test that builds a program gets the mutant.
func (r *runner) inheritedFlags(ctx context.Context, s *suite, m removal, expires time.Time) (string, error) {
	overlay, err := r.writeOverlay(m, fmt.Appendf(nil, expiry, new(srcedit.Files).File(m[0].edit.File).Package(), expires.Unix()))
	if err != nil {
		return "", err
	}
	env := exec.CommandContext(ctx, "go", "env", "GOFLAGS")
	env.Dir = s.Dir
	flags, err := env.Output()
	return strings.TrimSpace(strings.TrimSpace(string(flags)) + ` "` + overlay + `"`), err
}
