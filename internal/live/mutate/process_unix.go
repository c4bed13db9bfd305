//go:build unix

package mutate

import (
	"os/exec"
	"syscall"
)

// endWithChildren puts cmd in a process group of its own, and makes cancelling it end the group.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
