package revert

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// revertsAtHead describes HEAD's reverts, and checks that a pairing which is given only HEAD, or nothing, agrees.
func revertsAtHead(t *testing.T, r *gittest.Repo) string {
	t.Helper()
	repo := r.Open()
	all, err := repo.Log("--topo-order", "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	whole := describeReverts(t, NewPairing(repo, commitgraph.New(all)), all[0])
	for _, given := range [][]*git.Commit{all[:1], nil} {
		if got := describeReverts(t, NewPairing(repo, commitgraph.New(given)), all[0]); got != whole {
			t.Errorf("given %d commits: %s\ngiven all: %s", len(given), got, whole)
		}
	}
	return whole
}

func describeReverts(t *testing.T, p *Pairing, c *git.Commit) string {
	t.Helper()
	p.Ignore = func(path string) bool { return path == "MEMORY.md" }
	bodies, err := p.Parse(c, nil)
	if err != nil {
		t.Fatal(err)
	}
	var described []string
	for i := range bodies {
		revert, err := p.Revert(c, bodies, i)
		if err != nil {
			t.Fatal(err)
		}
		if revert == nil {
			continue
		}
		line := map[bool]string{false: "revert ", true: "reapply "}[revert.Reapply] + revert.Subject + "|" + revert.Reason + "|"
		for _, undone := range revert.Undoes {
			line += undone.Subject()
		}
		if revert.Within != nil {
			line += fmt.Sprint(revert.Within)
		}
		described = append(described, line)
	}
	return strings.Join(described, "; ")
}

const staleID = "0123456789012345678901234567890123456789"

// revertMessages are committed, changing nothing, after "Cache sessions (#7)", whose id replaces ID.
var revertMessages = map[string]string{
	"Revert \"Cache sessions (#7)\"\n\nThis reverts commit ID.":                                 "revert Cache sessions (#7)||Cache sessions (#7)",
	"Revert \"x\"\r\n\r\nThis reverts commit ID.\r\n\r\nIt broke\r\nlogins.\r\n\r\nAcked-by: T": "revert Cache sessions (#7)|It broke logins.|Cache sessions (#7)",
	"Stop logging everyone out\n\nThis reverts commit ID (Cache sessions, 2026-04-22).":         "revert Cache sessions (#7)|Stop logging everyone out|Cache sessions (#7)",
	referenceTitle + "\n\nThis reverts commit ID (Cache sessions, 2026-04-22).":                 "revert Cache sessions (#7)||Cache sessions (#7)",
	"This reverts commit ID (Cache sessions, 2026-04-22).":                                      "revert Cache sessions (#7)||Cache sessions (#7)",
	"Revert \"x\"\n\nThis reverts commit ID, which broke logins.\n\nConflicts:\n\ta.go":         "revert Cache sessions (#7)|which broke logins.|Cache sessions (#7)",
	"Revert \"Cache sessions\"\n\nThis reverts commit " + staleID + ".":                         "revert Cache sessions (#7)||Cache sessions (#7)",
	"Revert \"Retitled\" (#8)\n\nReverts acme/demo#7\n\nToo slow.":                              "revert Cache sessions (#7)|Too slow.|Cache sessions (#7)",
	"Revert \"Cache sess… (#8)":                                                                 "revert Cache sessions (#7)||Cache sessions (#7)",
	"fix(auth): revert \"Cache sessions\": it was slow":                                         "revert Cache sessions (#7)|it was slow|Cache sessions (#7)",
	"revert: Cache sessions":                      "revert Cache sessions (#7)||Cache sessions (#7)",
	"revert: never speak of it again\n\nRefs: ID": "revert Cache sessions (#7)|revert: never speak of it again|Cache sessions (#7)",
	"Revert #7":                                "revert Cache sessions (#7)||Cache sessions (#7)",
	"Revert ID [ci skip]":                      "revert Cache sessions (#7)||Cache sessions (#7)",
	"Revert \"Unknown\"":                       "revert Unknown||",
	"Reapply \"Unknown\"":                      "reapply Unknown||",
	"Revert \"Revert \"Revert \"Unknown\"\"\"": "revert Unknown||",
	"Try (#9)\n\n* A\n\n* B\n\n* Revert \"A\"": "revert A||[0]",
	"Revert \"Cache sessions (#7)\" (#8)\n\n* Revert \"Cache sessions (#7)\"\n\nThis reverts commit ID.\n\n* Lint":              "revert Cache sessions (#7)||Cache sessions (#7)",
	"Revert \"Cache sessions\"\n\n## Summary\nGoes back.\n<!-- Say why -->\n\n## Why\n\nIt was slow.\n\n## Checks\n- [x] Tests": "revert Cache sessions (#7)|It was slow.|Cache sessions (#7)",

	"Add a revert button":                                            "",
	"Revert to the default port when none is set":                    "",
	"Revert \"strict\" mode on exit":                                 "",
	"revert: restore the cache":                                      "",
	"Reapply Cache sessions":                                         "",
	"Revert part of ID":                                              "",
	"Revert \"Cache sessions\"\n\nThis partially reverts commit ID.": "",
	"Explain ids\n\nGit writes \"This reverts commit ID.\" there.":   "",
	"Fix logins\n\nWe could revert #7, but need not.":                "",
}

func TestRevertMessages(t *testing.T) {
	r := gittest.New(t)
	r.Write("cache", "on\n")
	id := r.Commit("Cache sessions (#7)")
	base := r.Commit("Other work")
	for message, want := range revertMessages {
		r.Git("reset", "-q", base)
		r.Commit(strings.ReplaceAll(message, "ID", id))
		if got := revertsAtHead(t, r); got != want {
			t.Errorf("%q\n got %s\nwant %s", message, got, want)
		}
	}
}

func TestRevertsInHistory(t *testing.T) {
	const lines = "1\n2\n3\n4\n5\n6\n7\n8\n"
	change := func(r *gittest.Repo, content, message string) string {
		r.Write("f", content)
		return r.Commit(message)
	}
	for name, c := range map[string]struct {
		build func(r *gittest.Repo)
		want  string
	}{
		"exact inverse, with the file and the journal changed meanwhile": {func(r *gittest.Repo) {
			r.Write("MEMORY.md", "entry")
			change(r, "top\n"+lines, "Add top")
			change(r, "top\n"+lines+"end\n", "Add end")
			change(r, lines+"end\n", "Undo that")
		}, "revert Add top||Add top"},
		"the earlier of two namesakes": {func(r *gittest.Repo) {
			change(r, "top\n"+lines, "Release (#1)")
			change(r, "top\n"+lines+"end\n", "Release (#2)")
			change(r, lines+"end\n", `Revert "Release"`)
		}, "revert Release (#1)||Release (#1)"},
		"a chain through a retitled revert": {func(r *gittest.Repo) {
			id := change(r, "new", "Rewrite")
			change(r, lines, "Unbreak the build\n\nThis reverts commit "+id+".")
			r.Git("revert", "--no-edit", "HEAD")
		}, "reapply Rewrite||Unbreak the build"},
		"a merge": {func(r *gittest.Repo) {
			r.Git("switch", "-qc", "topic")
			change(r, "new", "Step")
			r.Git("switch", "-q", "main")
			r.Git("merge", "--no-ff", "-m", "Merge pull request #3 from acme/topic\n\nRewrite", "topic")
			r.Git("revert", "--no-edit", "-m1", "HEAD")
		}, "revert Rewrite||Merge pull request #3 from acme/topic"},
		"the merge of a revert branch": {func(r *gittest.Repo) {
			change(r, "new", "Rewrite")
			r.Git("switch", "-qc", "topic")
			r.Git("revert", "--no-edit", "HEAD")
			r.Git("switch", "-q", "main")
			r.Git("merge", "--no-ff", "-m", `Revert "Rewrite" (#4)`, "topic")
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			change(r, lines, "Start")
			c.build(r)
			if got := revertsAtHead(t, r); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestRevertFollowsARebase(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Start")
	r.Git("switch", "-qc", "topic")
	r.Write("f", "new")
	r.Commit("Rewrite")
	r.Git("revert", "--no-edit", "HEAD")
	r.Git("rebase", "-q", "--force-rebase", "main")
	repo := r.Open()
	head, _ := repo.Commit("HEAD")
	bodies, _ := trailer.Parse(head.Message, nil)
	revert, err := NewPairing(repo, commitgraph.New(nil)).Revert(head, bodies, 0)
	if err != nil || len(revert.Undoes) != 1 || revert.Undoes[0].ID != head.Parents[0] {
		t.Errorf("got %+v, %v; want the rebased commit", revert, err)
	}
}

func TestBroughtAgreesWithGit(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Start")
	r.Git("branch", "topic")
	for _, branch := range []string{"topic", "main", "topic", "main"} {
		r.Git("switch", "-q", branch)
		r.Commit("On " + branch)
		r.Git("merge", "-q", "--no-ff", "--no-edit", map[string]string{"main": "topic", "topic": "main"}[branch])
	}
	repo := r.Open()
	all, _ := repo.Log("--date-order", "HEAD")
	for _, c := range all[:len(all)-1] {
		want := strings.Fields(r.Git("rev-list", "--reverse", "--topo-order", c.ID+"^.."+c.ID))
		for _, given := range [][]*git.Commit{all, all[:2]} {
			brought, err := NewPairing(repo, commitgraph.New(given)).Brought(c)
			if err != nil || !slices.EqualFunc(brought, want, func(c *git.Commit, id string) bool { return c.ID == id }) {
				t.Errorf("%s, given %d: got %d commits, %v; want %v", c.Subject(), len(given), len(brought), err, want)
			}
		}
	}
}

func FuzzClaim(f *testing.F) {
	for message := range revertMessages {
		f.Add(strings.ReplaceAll(message, "ID", staleID))
	}
	f.Fuzz(func(t *testing.T, message string) {
		bodies, _ := trailer.Parse(message, nil)
		for _, body := range bodies {
			said := readClaim(body)
			if said == nil {
				continue
			}
			subject, _ := said.original("")
			if said.certain && (subject == "" || said.identity() == "") {
				t.Errorf("subject %q, identity %q", subject, said.identity())
			}
			if reason := said.reason(subject); strings.ContainsAny(reason+subject, "\n\r") || text.Visible(reason) == "" && reason != "" {
				t.Errorf("subject %q, reason %q", subject, reason)
			}
		}
	})
}
