package check

import (
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
)

func TestDepthBoundsTheCommitsRead(t *testing.T) {
	r := gittest.New(t)
	r.Write("AGENTS.md", "See `old/a.go` and `new/b.go`.\n")
	r.Write("old/a.go", "package a\n")
	r.Write("new/b.go", "package b\n")
	r.Commit("Start")
	r.Git("rm", "-q", "old/a.go")
	r.Commit("Remove the old one")
	r.Git("rm", "-q", "new/b.go")
	r.Commit("Remove the new one")
	for depth, want := range map[int]int{0: 2, 1: 1, 2: 2, 9: 2} {
		result, err := Run(r.Open(), Options{Config: config.Default(), Depth: depth})
		if err != nil || len(result.Findings) != want || result.Partial != (depth == 1 || depth == 2) {
			t.Errorf("depth %d: %+v (%v), want %d findings", depth, result.Findings, err, want)
		}
	}
}
