package inspect

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/semaphore"
)

// TestSpareCore has another machine call all the tools of some rules' cases first, and backwards.
func TestSpareCore(t *testing.T) {
	total := 0
	for _, in := range programs(t, "../../testdata", nil, "./toolaccess/...", "./toolhints/...", "./readonlymode/...", "./tokenpassthrough/...", "./failclosed/...") {
		want, _ := outcomes(in, Options{}, nil)
		got, reused := outcomes(in, Options{SpareCores: semaphore.NewWeighted(1)}, func(r *recorder) {
			r.SpareCores.TryAcquire(1)
			go r.spares.work(1)
			for _, turn := range r.spares.turns {
				<-turn.noted
			}
		})
		if diff := cmp.Diff(want, got, plainly...); diff != "" {
			t.Errorf("%s (-on one core +on two):\n%s", in.Root.Path, diff)
		}
		total += reused
	}
	if total < 100 {
		t.Errorf("only %d outcomes came from the other machine", total)
	}
}
