package action

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

// releaseSite is a folder that stands in for the server: the Action's repository, with the release v1.2.3.
func releaseSite(t *testing.T) *gittest.Repo {
	r := gittest.New(t)
	r.Write("go.mod", "module stand-in\n")
	r.Write("cmd/ctxjournal/main.go", "package main\n\nfunc main() { println(\"built\") }\n")
	r.Commit("Release")
	r.Git("tag", "-am", "Release", "v1.2.3")
	r.Git("tag", "v1")
	r.Git("clone", "-q", "--bare", ".", "acme/action")

	const assets, program = "acme/action/releases/download/v1.2.3/", "#!/bin/sh\necho released\n"
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	header := &zip.FileHeader{Name: "ctxjournal.exe"}
	header.SetMode(0o755)
	member, _ := archive.CreateHeader(header)
	fmt.Fprint(member, program)
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	r.Write(assets+"ctxjournal_1.2.3_windows_amd64.zip", zipped.String())
	r.Write("ctxjournal", program)
	r.Run("chmod", "+x", "ctxjournal")
	checksums := ""
	for _, system := range []string{"linux_amd64.tar.gz", "darwin_arm64.tar.gz", "windows_amd64.zip"} {
		name := "ctxjournal_1.2.3_" + system
		if strings.HasSuffix(name, ".gz") {
			r.Run("tar", "-czf", assets+name, "ctxjournal")
		}
		checksums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(r.Read(assets+name))), name)
	}
	// One archive is not listed, and one is not what is listed.
	r.Write(assets+"ctxjournal_1.2.3_linux_arm64.tar.gz", r.Read(assets+"ctxjournal_1.2.3_linux_amd64.tar.gz"))
	r.Write(assets+"ctxjournal_1.2.3_darwin_amd64.tar.gz", "altered")
	r.Write(assets+"checksums.txt", checksums+strings.Repeat("0", 64)+"  ctxjournal_1.2.3_darwin_amd64.tar.gz\n")

	// The server answers all of one release with its sign-in page, and the archive of another.
	const signIn = "\n\n<!DOCTYPE html>\n<title>Sign in</title>\n"
	for _, name := range []string{"v2.0.0/checksums.txt", "v2.0.0/ctxjournal_2.0.0_linux_amd64.tar.gz", "v2.0.1/ctxjournal_2.0.1_linux_amd64.tar.gz"} {
		r.Write("acme/action/releases/download/"+name, signIn)
	}
	r.Write("acme/action/releases/download/v2.0.1/checksums.txt", strings.Repeat("0", 64)+"  ctxjournal_2.0.1_linux_amd64.tar.gz\n")
	return r
}

// pathWithoutGo is a PATH that has the script's other programs.
func pathWithoutGo(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range strings.Fields("awk curl git gzip head mktemp perl sha256sum shasum tar tr") {
		if program, err := exec.LookPath(name); err == nil {
			if err := os.Symlink(program, filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return "PATH=" + dir + " RUNNER_TOOL_CACHE=" + dir
}

func TestGetBinary(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("curl"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs curl, and scripts that run as programs")
	}
	site := releaseSite(t)
	script, _ := filepath.Abs("get-binary.sh")
	pinned, noGo := "ACTION_REF="+site.Git("rev-parse", "HEAD"), " "+pathWithoutGo(t)
	for settings, want := range map[string]string{
		"ACTION_REF=v2.0.0":      "built",
		"ACTION_REF=v2.0.1":      "built",
		pinned:                   "built",
		pinned + noGo:            "released",
		"ACTION_REF=main" + noGo: "actions/setup-go",
		"ACTION_REF=main ACTION_REPOSITORY=acme/wrapper GITHUB_ACTION_PATH=/work/_actions/acme/action/v1": "released",
		`ACTION_REF= ACTION_REPOSITORY= GITHUB_ACTION_PATH=D:\a\_actions\acme\action\v1.2.3\`:             "released",
		"INPUT_BINARY=./ctxjournal ACTION_REF=main":                                                       "released",
		"INPUT_BINARY=./absent": "names no program",
		"ACTION_REF=v1.2.3":     "released",
		"ACTION_REF=v1":         "released",
		"ACTION_REF=v1.2.3 RUNNER_OS=macOS RUNNER_ARCH=ARM64": "released",
		"ACTION_REF=v1.2.3 RUNNER_OS=Windows":                 "released",
		"ACTION_REF=v1.2.3 RUNNER_OS=macOS":                   "does not match",
		"ACTION_REF=v1.2.3 RUNNER_ARCH=ARM64":                 "does not match",
		"ACTION_REF=v9.9.9":                                   "built",
		"ACTION_REF=main GOOS=plan9 GOFLAGS=-mod=vendor":      "built",
	} {
		if _, err := exec.LookPath("unzip"); err != nil && strings.Contains(settings, "Windows") {
			continue
		}
		temp := t.TempDir()
		cmd := exec.Command("bash", script)
		cmd.Dir = site.Dir
		cmd.Env = append(os.Environ(), "GITHUB_SERVER_URL=file://"+site.Dir, "ACTION_REPOSITORY=acme/action", "GITHUB_ACTION_PATH="+site.Dir,
			"RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+filepath.Join(temp, "output"), "RUNNER_OS=Linux", "RUNNER_ARCH=X64")
		cmd.Env = append(cmd.Env, strings.Fields(settings)...)
		out, err := cmd.CombinedOutput()
		got := string(out)
		if err == nil {
			got = site.Run(strings.TrimSpace(strings.TrimPrefix(readFile(t, filepath.Join(temp, "output")), "path=")))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
}

func TestMajorTagFollowsTheNewestRelease(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	script, _ := filepath.Abs("../.ci/major-tag")
	r, remote := gittest.New(t), t.TempDir()
	r.Git("init", "-q", "--bare", remote)
	r.Git("remote", "add", "origin", remote)
	for _, c := range []struct{ release, want string }{
		{"v1.9.0", "v1.9.0"}, {"v1.10.0", "v1.10.0"}, {"v1.9.1", "v1.10.0"}, {"v1.11.0-rc.1", "v1.10.0"}, {"v2.0.0", "v1.10.0"},
	} {
		r.Write("version", c.release)
		r.Commit(c.release)
		r.Git("tag", "-am", "Release", c.release)
		r.Run("bash", script, c.release)
		if got := r.Git("--git-dir", remote, "log", "-1", "--format=%s", "v1"); got != c.want {
			t.Errorf("after %s, v1 is at %s; want %s", c.release, got, c.want)
		}
	}
}
