package suite_test

import (
	"os/exec"
	"testing"
)

// TestLoopback runs the cases whose faults are shown to be real on a live server.
func TestLoopback(t *testing.T) {
	test := exec.CommandContext(t.Context(), "go", "test", "./unguardedroute/loopback", "./failclosed/loopback",
		"./tokenaudience/loopback", "./tokenpassthrough/loopback", "./authchallenge/loopback", "./sharedidentity/loopback",
		"./toolinjection/loopback", "./toolsecrets/loopback")
	test.Dir = "../../../testdata"
	if output, err := test.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
