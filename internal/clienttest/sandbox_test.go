package clienttest

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Where things are inside the sandbox.
const (
	installDir = "/opt/clients" // what .ci/clients installed
	packageDir = installDir + "/npm/node_modules/"
	programDir = "/opt/program" // ctxjournal
	testBinary = "/opt/clienttest"

	pathWithoutProgram = installDir + "/conda/bin:/usr/bin:/bin"
	pathWithProgram    = programDir + ":" + pathWithoutProgram
)

// TestMain starts these tests again inside the sandbox, if the clients are installed.
func TestMain(m *testing.M) {
	flag.Parse()
	installed := os.Getenv("CTXJOURNAL_CLIENTS")
	if installed == "" {
		os.Exit(m.Run())
	}
	if err := runInSandbox(installed); err != nil {
		fmt.Fprintln(os.Stderr, "clienttest:", err)
		os.Exit(1)
	}
}

// runInSandbox builds ctxjournal and runs the tests in new namespaces. These have no network but loopback and an empty environment,
// and of the machine's files they see only the system's programs and libraries, so no client can find the user's settings or keys.
func runInSandbox(installed string) error {
	built, err := os.MkdirTemp("", "clienttest")
	if err != nil {
		return err
	}
	defer os.RemoveAll(built) //nolint:errcheck // a temporary folder
	if out, err := exec.Command("go", "build", "-o", built, "ctxjournal/cmd/ctxjournal").CombinedOutput(); err != nil {
		return fmt.Errorf("build ctxjournal: %w\n%s", err, out)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	args := []string{
		"--unshare-all", "--die-with-parent", "--new-session", "--clearenv",
		"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--dir", "/scratch", "--setenv", "TMPDIR", "/scratch", "--chdir", "/",
		"--ro-bind", installed, installDir, "--ro-bind", built, programDir, "--ro-bind", self, testBinary, "--setenv", "PATH", pathWithProgram,
	}
	for _, system := range []string{"/usr", "/bin", "/lib", "/lib64", "/etc/passwd", "/etc/group", "/etc/hosts", "/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs"} {
		args = append(args, "--ro-bind-try", system, system)
	}
	if *recordDir != "" {
		args = append(args, "--bind", *recordDir, *recordDir)
	}
	isForTheTestCache := func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile") }
	args = slices.Concat(args, []string{"--tmpfs", "/usr/local", testBinary}, slices.DeleteFunc(slices.Clone(os.Args[1:]), isForTheTestCache))
	sandbox := exec.Command(filepath.Join(installed, "conda", "bin", "bwrap"), args...)
	sandbox.Stdout, sandbox.Stderr = os.Stdout, os.Stderr
	return sandbox.Run()
}

// needSandbox skips a test outside the sandbox, and fails it if a client could reach any network.
func needSandbox(t *testing.T) {
	t.Helper()
	if os.Args[0] != testBinary {
		t.Skip("needs the real clients; run .ci/clients")
	}
	interfaces, err := net.Interfaces()
	must(t, err)
	for _, one := range interfaces {
		if one.Flags&net.FlagUp != 0 && one.Flags&net.FlagLoopback == 0 {
			must(t, errors.New("the sandbox has the network interface "+one.Name))
		}
	}
}

// withOwnProcesses wraps a command so that whatever it leaves running, such as a client's daemon, ends with it.
func withOwnProcesses(command ...string) []string {
	return append([]string{"bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent"}, command...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
