//go:build !unix

package verify

import "os/exec"

// stopWithChildren has no process group to work with here. A server's children see their input close.
func stopWithChildren(*exec.Cmd) (stop func()) { return func() {} }
