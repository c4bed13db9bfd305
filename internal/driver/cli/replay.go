package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/report"
	"github.com/mcplint/mcplint/internal/rule"
)

// A transcript is all that a run printed, and how it ended.
type transcript struct {
	Stdout, Stderr []byte
	Code           exitCode
}

// A printer writes a report and returns the exit code.
type printer func(*app, *report.Report) (exitCode, error)

// analyseOrReplay analyses and prints, or repeats an earlier run if nothing has changed
// since. Options must spell out all that the printer depends on besides the report.
func (app *app) analyseOrReplay(w *workspace, rules rule.Set, write printer, options ...string) (exitCode, error) {
	key := cache.NewKey(append([]string{
		"report", w.key().String(), w.digest, w.dir, checkoutDir(w.dir),
		string(w.flags.preset), fmt.Sprint(app.colour, w.narrowed), fmt.Sprintf("%q", w.listing.Nested),
	}, options...)...)
	if past, ok := cache.Load[transcript](w.cache, key); ok {
		_, err := app.stdout.Write(past.Stdout)
		_, noteErr := app.stderr.Write(past.Stderr)
		return past.Code, errors.Join(err, noteErr)
	}

	rep, err := app.analyse(w, rules)
	if err != nil {
		return exitUnchecked, err
	}
	var stdout, stderr bytes.Buffer
	recorded := *app
	recorded.stdout, recorded.stderr = io.MultiWriter(app.stdout, &stdout), io.MultiWriter(app.stderr, &stderr)
	code, err := write(&recorded, rep)
	// What could not be checked may be a passing fault, and a file may have been saved meanwhile.
	if err == nil && code != exitUnchecked && !w.brokenTests && w.digest == project.Digest(w.roots...) {
		cache.Store(w.cache, key, transcript{stdout.Bytes(), stderr.Bytes(), code})
	}
	return code, err
}
