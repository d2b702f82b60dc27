package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^ *```console\n(.*?)^ *```$")
	shortCommit  = regexp.MustCompile(`\b[0-9a-f]{7}\b`) // an entry's id has eight digits, and is compared
)

// TestManualExamples runs each console block of the manual in a new repository, and wants the output that it shows.
// The script testdata/manual/PAGE.sh builds the starting state, and gets the block's number on the page as $1.
func TestManualExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a shell")
	}
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	for _, page := range append(pages, "../../README.md") {
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(page), ".md")
		for i, block := range consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(content), "\r\n", "\n"), -1) {
			t.Run(fmt.Sprint(name, "/", i+1), func(t *testing.T) {
				t.Parallel()
				replay(t, startingState(t, name, i+1), block[1])
			})
		}
	}
}

// startingState follows the page's script. With none, init has been run and committed, and that is all.
func startingState(t *testing.T, page string, block int) *gittest.Repo {
	r := gittest.New(t)
	script, err := os.ReadFile("../../testdata/manual/" + page + ".sh")
	if os.IsNotExist(err) {
		script = []byte("ctxjournal init; git commit -m 'Add a project memory'")
	} else if err != nil {
		t.Fatal(err)
	}
	r.Run("sh", "-ec", string(script), page, strconv.Itoa(block))
	return r
}

func replay(t *testing.T, r *gittest.Repo, session string) {
	steps := strings.Split("\n"+session, "\n$ ")
	if steps[0] != "" {
		t.Fatalf("the block does not start with a command:\n%s", session)
	}
	masked := func(output string) string { return shortCommit.ReplaceAllString(strings.TrimSpace(output), "COMMIT") }
	for _, step := range steps[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if out, err := r.Try("sh", "-c", command); masked(out) != masked(shown) || err != nil && out == "" {
			t.Errorf("$ %s\n%s\n(error: %v) but the page shows:\n%s", command, out, err, shown)
		}
	}
}
