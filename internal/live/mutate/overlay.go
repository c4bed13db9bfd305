package mutate

import (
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
)

// writeOverlay returns the flag that makes the go command see a mutant, with one more file beside it unless extra is nil.
func (r *runner) writeOverlay(m *Mutant, extra []byte) (flag string, err error) {
	src, err := os.ReadFile(m.edit.File)
	if err != nil {
		return "", err
	}
	if string(src) != m.source {
		return "", fmt.Errorf("%s changed while the mutants ran", m.edit.File)
	}
	write := func(name string, data []byte) string {
		name = filepath.Join(r.dir, name)
		err = errors.Join(err, os.WriteFile(name, data, 0o600))
		return name
	}
	replace := map[string]string{m.edit.File: write("mutant.go", slices.Concat(src[:m.edit.Start], []byte(m.edit.Text), src[m.edit.End:]))}
	if extra != nil {
		replace[filepath.Join(filepath.Dir(m.edit.File), "mcplint_mutant.go")] = write("extra.go", extra)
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
func (r *runner) inheritedFlags(ctx context.Context, s *suite, m *Mutant, expires time.Time) (string, error) {
	overlay, err := r.writeOverlay(m, fmt.Appendf(nil, expiry, new(srcedit.Files).File(m.edit.File).Package(), expires.Unix()))
	if err != nil {
		return "", err
	}
	env := exec.CommandContext(ctx, "go", "env", "GOFLAGS")
	env.Dir = s.Dir
	flags, err := env.Output()
	return strings.TrimSpace(strings.TrimSpace(string(flags)) + ` "` + overlay + `"`), err
}
