package gittest

import (
	"encoding/binary"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// KillAt runs a program, and kills it and its children just before its nth step. A step is a system call
// that changes a file, or that starts, feeds or waits for another program. It reports false when
// the program ended before that step, so counting n up from 1 kills it at every step in turn.
func (r *Repo) KillAt(n int, program string, args ...string) (killed bool) {
	r.t.Helper()
	runtime.LockOSThread() // only the thread that started a tracee may steer it
	defer runtime.UnlockOSThread()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = r.Dir, r.Env, &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	if err := cmd.Start(); err != nil {
		r.t.Skipf("cannot trace a program here: %v", err)
	}
	pid := cmd.Process.Pid
	defer func() { _ = cmd.Process.Release() }()
	for started := false; ; started = true {
		var status unix.WaitStatus
		thread, err := unix.Wait4(-pid, &status, unix.WALL, nil)
		r.check(err)
		if !status.Stopped() {
			if thread == pid {
				return killed
			}
			continue
		}
		if !started {
			r.check(unix.PtraceSetOptions(pid, unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_EXITKILL))
		}
		signal := status.StopSignal()
		if signal == unix.SIGTRAP|0x80 && entersStep(thread) {
			n--
			if n == 0 {
				killed = true
				r.check(unix.Kill(pid, unix.SIGKILL))
				_ = unix.Kill(-pid, unix.SIGTERM) // git clears its own lock files on this one
			}
		}
		if signal&^0x80 == unix.SIGTRAP || signal == unix.SIGSTOP { // these come from tracing, not from the program
			signal = 0
		}
		_ = unix.PtraceSyscall(thread, int(signal)) // the thread may be dead by now
	}
}

func entersStep(thread int) bool {
	var info [88]byte // struct ptrace_syscall_info
	_, _, failure := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), uintptr(len(info)), uintptr(unsafe.Pointer(&info)), 0, 0)
	if failure != 0 || info[0] != unix.PTRACE_SYSCALL_INFO_ENTRY {
		return false
	}
	switch binary.NativeEndian.Uint64(info[24:]) {
	case unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_UNLINKAT, unix.SYS_MKDIRAT, unix.SYS_WRITE, unix.SYS_WAITID:
		return true
	case unix.SYS_CLONE:
		return binary.NativeEndian.Uint64(info[32:])&unix.CLONE_VFORK != 0
	}
	return false
}
