//go:build unix

package jobs

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// startHumbly starts a child that yields the processor to the server, and is the first to go when memory runs out.
func startHumbly(child *exec.Cmd) error {
	// On Linux a priority belongs to one thread; only that of a process group reaches them all.
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := child.Start(); err != nil {
		return err
	}
	// Where either is refused or unknown, the child still does its work.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, child.Process.Pid, 10)
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", child.Process.Pid), []byte("1000"), 0)
	return nil
}
