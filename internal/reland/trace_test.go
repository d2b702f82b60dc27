package reland

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
)

func TestWorkersFindWhatBecameOfEachOfManyReverts(t *testing.T) {
	r := gittest.New(t)
	const reverts = 2*tracesPerWorker + 1
	change := func(n int) string {
		var lines strings.Builder
		for step := range 6 {
			fmt.Fprintf(&lines, "result = tryAnotherWay(%d, %d)\n", n, step)
		}
		return lines.String()
	}
	for n := range reverts {
		r.Write(fmt.Sprint("way", n), change(n))
		r.Commit(fmt.Sprint("Try ", n))
		r.Write(fmt.Sprint("way", n), "")
		r.Commit(fmt.Sprint("Revert ", n))
	}
	for n := 0; n < reverts; n += 3 {
		r.Write(fmt.Sprint("way", n), change(n))
		r.Commit(fmt.Sprint("Again ", n))
	}

	repo, err := git.Open(t.Context(), r.Dir, r.Env)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	commits, err := repo.Log("--topo-order", "HEAD", "--")
	if err != nil {
		t.Fatal(err)
	}
	changes, err := repo.Changes(commits)
	if err != nil {
		t.Fatal(err)
	}
	var traces []*Trace
	for _, c := range slices.Backward(commits) {
		if strings.HasPrefix(c.Message, "Revert") {
			traces = append(traces, &Trace{Revert: c, Changes: changes[c.ID]})
		}
	}
	if err := NewSearch(repo, commitgraph.New(commits), func(string) bool { return false }).Trace(traces); err != nil || len(traces) != reverts {
		t.Fatalf("%d traces, error %v", len(traces), err)
	}
	for n, trace := range traces {
		got, want := "", ""
		if trace.MadeAgain != nil {
			got = trace.MadeAgain.Subject()
		}
		if n%3 == 0 {
			want = fmt.Sprint("Again ", n)
		}
		if got != want || trace.Sample.IsEmpty() {
			t.Errorf("change %d, sampled as %q, came back in %q, want %q", n, trace.Sample, got, want)
		}
	}
}
