package suite_test

import (
	"os/exec"
	"testing"
)

// TestLoopback runs the cases whose faults are shown to be real on a live server.
func TestLoopback(t *testing.T) {
	for module, cases := range map[string][]string{
		".": {
			"./unguardedroute/loopback", "./unguardedroute/otherroutes", "./failclosed/loopback", "./tokenaudience/loopback",
			"./tokenpassthrough/loopback", "./authchallenge/loopback", "./sharedidentity/loopback", "./toolinjection/loopback",
			"./toolsecrets/loopback", "./toolaccess/loopback", "./readonlymode/filter",
		},
		"old/sdks-2025": {"./readonlymode/loopback", "./readonlymode/hidden"},
	} {
		test := exec.CommandContext(t.Context(), "go", append([]string{"test"}, cases...)...)
		test.Dir = "../../../testdata/" + module
		if output, err := test.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
	}
}
