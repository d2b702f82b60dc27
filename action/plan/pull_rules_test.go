package plan

import (
	"errors"
	"testing"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

func TestRulesOnACommitsStatement(t *testing.T) {
	own, earlier := &git.Commit{ID: "own"}, &git.Commit{ID: "earlier"}
	pull := func(from, title, description string) *github.Pull {
		return &github.Pull{Title: title, Body: description,
			Head: github.End{Repo: &github.Repository{Name: from}}, Base: github.End{Repo: &github.Repository{Name: "acme/demo"}}}
	}
	reverting := func(undone *git.Commit) statement.Statement {
		return statement.Statement{Kind: eventlog.Revert, Text: `Reverted "Cache".`, Revert: &revert.Revert{Subject: "Cache", Undoes: []*git.Commit{undone}}}
	}
	lesson := statement.Statement{Kind: eventlog.Memory, Text: "Use uv."}
	pin := statement.Statement{Kind: eventlog.Memory, Text: "Use uv.", Pinned: true}
	replacement := statement.Statement{Replaces: "Use pip."}
	fork, veto, down := pull("stranger/demo", "Title", ""), pull("acme/demo", "Title", "Memory: none"), errors.New("down")

	type result struct {
		text                               string
		pinned, unlisted, dropped, limited bool
	}
	for name, c := range map[string]struct {
		change    Change
		statement statement.Statement
		want      result
	}{
		"pushed pin":                   {Change{}, pin, result{text: "Use uv.", pinned: true}},
		"fork's pin":                   {Change{pull: fork}, pin, result{text: "Use uv.", limited: true}},
		"fork's replacement":           {Change{pull: fork}, replacement, result{dropped: true, limited: true}},
		"vetoed lesson":                {Change{pull: veto}, lesson, result{text: "Use uv.", dropped: true}},
		"lesson beside the veto":       {Change{pull: pull("acme/demo", "Title", "Memory: none\nMemory: Use uv.")}, lesson, result{text: "Use uv."}},
		"vetoed revert":                {Change{pull: veto}, reverting(earlier), result{}},
		"vetoed revert of own work":    {Change{pull: veto}, reverting(own), result{dropped: true}},
		"revert of own work":           {Change{pull: &github.Pull{}}, reverting(own), result{text: `Reverted "Cache".`, unlisted: true}},
		"reason in the description":    {Change{pull: pull("acme/demo", `Revert "Cache"`, "It served stale data.")}, reverting(earlier), result{text: `Reverted "Cache": It served stale data.`}},
		"lesson of an unread change":   {Change{err: down}, lesson, result{text: "Use uv."}},
		"pin of an unread change":      {Change{err: down}, pin, result{text: "Use uv.", pinned: true, dropped: true}},
		"revert of an unread change":   {Change{err: down}, reverting(earlier), result{text: `Reverted "Cache".`, dropped: true}},
		"replacement that follows one": {Change{afterGap: true}, replacement, result{dropped: true}},
	} {
		t.Run(name, func(t *testing.T) {
			c.change.commits = []*git.Commit{own}
			ruled := newPullRules(&c.change, nil, Options{}).onCommit(c.statement)
			s := ruled.statement
			if got := (result{s.Text, s.Pinned, s.Unlisted, ruled.dropped, ruled.limited}); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
			if c.statement.Revert != nil && c.statement.Revert.Reason != "" {
				t.Error("the rule changed its argument")
			}
		})
	}
}
