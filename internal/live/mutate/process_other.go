//go:build !unix

package mutate

import "os/exec"

// endWithChildren has nothing to do where the console's interrupt reaches the children too.
func endWithChildren(*exec.Cmd) {}
