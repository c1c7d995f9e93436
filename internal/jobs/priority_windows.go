package jobs

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startHumbly starts a child that yields the processor to the server.
func startHumbly(child *exec.Cmd) error {
	child.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.BELOW_NORMAL_PRIORITY_CLASS | windows.CREATE_NEW_PROCESS_GROUP}
	return child.Start()
}
