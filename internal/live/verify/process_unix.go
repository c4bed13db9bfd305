//go:build unix

package verify

import (
	"os/exec"
	"syscall"
)

// stopWithChildren prepares cmd, and returns what ends all that it started. Killing "go run" alone would leave the server running.
func stopWithChildren(cmd *exec.Cmd) (stop func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() {
		if cmd.Process != nil {
			_ = cmd.Cancel() // usually nothing is left
		}
	}
}
