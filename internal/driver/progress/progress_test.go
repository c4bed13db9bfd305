package progress_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mcplint/mcplint/internal/driver/progress"
)

func TestLineWaitsTwoSeconds(t *testing.T) {
	for takes, want := range map[time.Duration]string{
		1900 * time.Millisecond: "",
		2100 * time.Millisecond: "\r\x1b[Kmcplint: package 1/3 (2s)\r\x1b[K",
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			line := progress.Start(&terminal, "starting")
			line.Counter("package")(1, 3)
			time.Sleep(takes)
			line.Stop()
			if terminal.String() != want {
				t.Errorf("after %v: got %q", takes, terminal.String())
			}
		})
	}
}
