package action

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
)

const pullBody = "These are the entries that recent merges left for the project's memory. " +
	"ctxjournal adds to this pull request until it is merged.\n\n" +
	"Edit the memory file freely: a bullet that you reword or delete stays so. Leave the log as it is.\n"

// ground is what new entries are written on: the default branch, or the journal branch with that merged in.
type ground struct {
	commit string
	needed bool // it is a merge that GitHub could not make itself, so it is pushed even without new entries
}

func (j *job) groundFor(s *standing) (ground, error) {
	if !s.pending {
		return ground{commit: s.tip.ID}, nil
	}
	base, err := j.forkPoint(s)
	if err != nil || base == s.tip.ID {
		return ground{commit: s.branch}, err
	}
	tree, conflicts, err := j.repo.MergeTree(s.branch, s.tip.ID)
	if err != nil {
		return ground{}, err
	}
	merged, g := files.NewDraft(j.repo.At(tree)), ground{}
	for name, merge := range map[string]func(base, ours, theirs string) string{
		j.cfg.Memory: journal.MergePage, j.cfg.Archive(): journal.MergeArchive, j.cfg.Log: journal.MergeLog,
	} {
		var sides [3]string
		for i, commit := range []string{base, s.branch, s.tip.ID} {
			if sides[i], _, err = files.ReadOrEmpty(j.repo.At(commit), name); err != nil {
				return g, err
			}
		}
		if sides[0] == sides[1] || sides[0] == sides[2] || sides[1] == sides[2] {
			continue
		}
		if err := merged.Write(name, merge(sides[0], sides[1], sides[2])); err != nil {
			return g, err
		}
		g.needed, conflicts = true, slices.DeleteFunc(conflicts, func(other string) bool { return other == name })
	}
	if len(conflicts) > 0 {
		j.outcome.warnings = append(j.outcome.warnings,
			fmt.Sprintf("%s conflicts with %s in %s. Entries are still added to it.", j.in.branch, j.event.branch(), strings.Join(conflicts, ", ")))
		return ground{commit: s.branch}, nil
	}
	g.commit, err = j.commit(tree, merged.Edits(), commitSubject+"\n\nMerge "+j.event.branch()+".\n", s.branch, s.tip.ID)
	return g, err
}

// forkPoint returns the last commit of the default branch that the journal branch has.
func (j *job) forkPoint(s *standing) (base string, err error) {
	found, err := j.deepen(s.from, 0, func() (found bool, err error) {
		base, err = j.repo.CommonAncestor(s.branch, s.tip.ID)
		return base != "", err
	})
	if found && s.rewritten {
		var own []*git.Commit
		own, err = j.repo.Log(s.branch, "^"+s.tip.ID, "--")
		found = !slices.ContainsFunc(own, func(c *git.Commit) bool { return c.Author != j.botEmail() })
	}
	if err == nil && !found {
		err = fmt.Errorf("%s was rewritten, and %s may hold commits that it dropped; merge or delete that branch, and the next run catches up",
			j.event.branch(), j.in.branch)
	}
	return base, err
}

// propose adds to the journal branch, and never rewrites it: a reviewer may have committed there.
func (j *job) propose(s *standing, onto ground, edits []files.Edit, read string) (err error) {
	head, ref := s.branch, "refs/heads/"+j.in.branch
	if len(edits) > 0 {
		if head, err = j.commit(onto.commit, edits, j.commitMessage(), onto.commit); err != nil {
			return err
		}
	} else if onto.needed {
		head = onto.commit
	}
	if !s.pending && s.branch != "" { // all of it is merged
		if err := j.repo.Swap("", ref, s.branch); err != nil {
			return err
		}
	}
	if head != s.branch {
		if err := j.push(head, ref); err != nil {
			return err
		}
	}
	j.saveMark(mark{through: s.mark.through, holder: s.tip.ID, proposed: read, proposal: head}, s.markAsIs)
	j.outcome.proposed = true
	if s.pull != nil && s.pull.State == "open" {
		j.outcome.pull = s.pull
	} else if turnedDown := s.pull != nil && s.pull.MergedAt == nil && s.pull.Head.Commit == head; !turnedDown {
		j.openPull()
	}
	return nil
}

func (j *job) openPull() {
	pull, err := j.api.OpenPull(j.in.branch, j.event.branch(), commitSubject, pullBody)
	switch {
	case err == nil:
		j.outcome.pull = &pull
		return
	case github.Is(err, http.StatusUnprocessableEntity, "already exists"):
		j.outcome.pull, _ = j.api.LatestPull(j.in.branch, j.event.branch()) // only its number is missing
		return
	case github.Is(err, http.StatusForbidden, "not permitted to create"):
		err = fmt.Errorf("%w. To let the Action do it, turn on %s", err, PullSetting)
	}
	j.outcome.warnings = append(j.outcome.warnings,
		fmt.Sprintf("The entries are on the branch %s. Open its pull request at %s\n%v.", j.in.branch, j.compareURL(j.event.branch()), err))
}

func (j *job) compareURL(base string) string {
	path := url.URL{Path: "/" + j.api.Repository + "/compare/" + base + "..." + j.in.branch}
	return j.getenv("GITHUB_SERVER_URL") + path.EscapedPath() + "?expand=1"
}
