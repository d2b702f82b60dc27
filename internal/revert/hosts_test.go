package revert

import (
	"errors"
	"strings"
	"testing"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/trailer"
)

// In each case the second message follows the first, whose id replaces ID. Neither changes a file, so only words can pair them.
func TestRevertsOnOtherHosts(t *testing.T) {
	const (
		azure  = "Merged PR 12: Cache sessions\n\nLogins were slow.\n\nRelated work items: #5"
		cloud  = "Merged in cache (pull request #12)\n\nCache sessions\n\nApproved-by: Dev"
		server = "Pull request #12: Cache sessions\n\nMerge in SHOP/api from cache to main"
		gitLab = "Merge branch 'cache' into 'main'\n\nCache sessions\n\nSee merge request shop/api!12"
		squash = "\n\nSquashed commit of the following:\n\ncommit " + staleID + "\nAuthor: Dev\n\n    Revert \"Cache sessions\"\n"
		plain  = "revert Cache sessions||"
		why    = "revert Cache sessions|It lost data.|"
	)
	r := gittest.New(t)
	base := r.Commit("Start")
	for _, c := range []struct{ first, second, want string }{
		{azure, "Merged PR 13: Revert \"Cache sessions\"\n\nIt lost data.\n\nRelated work items: #5", why},
		{azure, "Merged PR 13: Revert 'Renamed since'\n\nLogins were slow.\n\nReverts !12\n\nIt lost data.", why},
		{azure, "Merged PR 13: Revert \"Merged PR 12: Cache se...\n\nIt lost data.\n\nRevert \"Merged PR 12: Cache sessions\n\nLogins were slow.\"\n\nReverted commit `ID`.", why},
		{azure, "Revert \"Merged PR 12: Cache sessions\n\nLogins were sl...", plain},
		{azure, "Merged PR 13: Revert \"Cache se...", plain},
		{azure, "Merged PR 13: Revert !12", plain},
		{azure, "Revert PR 12", plain},
		{azure, "Revert #12", ""}, // a work item
		{azure, "Merged PR 13: Revert to the default port", ""},
		{cloud, "Revert \"Renamed since (pull request #12)\"\n\nThis reverts pull request #12.\n\n> Logins were slow.", plain},
		{cloud, "Merged in revert-pr-12 (pull request #13)\n\nRevert \"Cache sessions (pull request #12)\"\n\nIt lost data.\n\nApproved-by: Dev", why},
		{cloud, "Merged in undo (pull request #13)\n\nRevert \"Cache sessions\"\n\n* Revert \"Cache sessions\"\n\nThis reverts pull request #12.\n\nApproved-by: Dev", plain},
		{server, "Pull request #13: Revert \"Cache sessions\"\n\nMerge in SHOP/api from undo to main\n\nIt lost data." + squash, why},
		{server, "Pull request 13: Revert \"Pull request #12: Renamed\"\n\n* commit '" + staleID + "':\n  Take the cache out", plain},
		{server, "Merge pull request #13 in SHOP/api from undo to main" + squash, plain},
		{gitLab, "Revert \"Merge branch 'other' into 'main'\"\n\nThis reverts merge request !12", plain},
		{gitLab, "Revert \"Merge branch 'cache' into 'main'\"", plain},
		{gitLab, "Merge branch 'undo' into 'main'\n\nRevert \"Cache sessions\"\n\nIt lost data.\n\nSee merge request https://git.example/shop/api/-/merge_requests/13", why},
		{gitLab, "Revert \"Cache sessions\" (shop/api!13)\n\nIt lost data.\n(cherry picked from commit " + staleID + ")", why},
		{gitLab, "Merge branch 'revert-button' into 'main'\n\nAdd a revert button\n\nSee merge request shop/api!13", ""},
	} {
		r.Git("reset", "-q", base)
		id := r.Commit(c.first)
		r.Commit(strings.ReplaceAll(c.second, "ID", id))
		if subject, _, _ := strings.Cut(c.first, "\n"); c.want != "" {
			c.want += subject
		}
		if got := revertsAtHead(t, r); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.second, got, c.want)
		}
	}
}

func TestAzureCopyIsNotTheRevertsOwn(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Merged PR 13: Revert 'Unknown'\n\nLogins were slow.\n\nReverts !9")
	if got, want := revertsAtHead(t, r), "revert Unknown||"; got != want {
		t.Errorf("unpaired: got %s, want %s", got, want)
	}
	r.Commit("Merged PR 20: Cache sessions")
	r.Commit("Merged PR 21: Revert 'Cache sessions'\n\nIt lost data.\n\nReverts !20")
	r.Commit("Merged PR 22: Revert 'Revert 'Cache sessions''\n\nIt lost data.\n\nReverts !20\n\nReverts !21")
	if got, want := revertsAtHead(t, r), "reapply Cache sessions||Merged PR 21: Revert 'Cache sessions'"; got != want {
		t.Errorf("a reverted revert: got %s, want %s", got, want)
	}
}

func TestRevertsCountAsEntries(t *testing.T) {
	message := "Many (#1)\n" + strings.Repeat("\n* Revert \"x\"\n", trailer.MaxEntries+1)
	_, err := NewPairing(nil, commitgraph.New(nil)).Parse(&git.Commit{Message: message}, nil)
	if tooMany := new(trailer.TooManyError); !errors.As(err, &tooMany) {
		t.Errorf("error = %v", err)
	}
}
