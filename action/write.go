package action

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

const (
	commitSubject = "Update the project journal"
	// skipRuns keeps a push with an App's token from starting the workflow again.
	skipRuns = "\n[skip ci]\n"
	// tries is how often the work is done before a branch that keeps moving is left to the next run.
	tries = 6
)

// journalMerges catches up with the default branch. After a rejected push it does the work again: on the
// new tip if the branch has moved, and otherwise, the push being forbidden, for a pull request.
func (j *job) journalMerges() error {
	if j.in.branch == j.event.branch() {
		return fmt.Errorf("input branch is %q, the default branch; it names the branch of the journal pull request, so leave it out or use another", j.in.branch)
	}
	var rejection error
	var before *standing
	propose := j.in.mode == modePull
	for try := range tries {
		s, err := j.survey()
		if err != nil {
			return err
		}
		if before != nil && before.tip.ID == s.tip.ID && before.branch == s.branch {
			if propose || s.pending || j.in.mode == modePush {
				return fmt.Errorf("%w\nUse mode auto for a protected branch, and let the token push to %s", rejection, j.in.branch)
			}
			j.say("%s is protected, so the entries go to a pull request.", j.event.branch())
			propose = true
		}
		if rejection = j.catchUp(s, propose || s.pending); !errors.Is(rejection, git.ErrRejected) {
			return rejection
		}
		before = s
		j.world.Sleep(time.Duration(try) * time.Second)
	}
	return fmt.Errorf("%s moved during each of %d tries; the next run will catch up: %w", j.event.branch(), tries, rejection)
}

func (j *job) catchUp(s *standing, propose bool) error {
	j.outcome = outcome{}
	onto, err := j.groundFor(s)
	if err != nil {
		return err
	}
	since, routesSince, err := j.starts(s)
	if err != nil {
		return err
	}
	commits, err := j.unread(s.from, s.tip.ID, since)
	if err != nil {
		return err
	}
	scan := j.scan(commits, s.tip.ID)
	j.outcome.warnings = append(j.outcome.warnings, scan.explain()...)
	if j.outcome.routes, err = j.checkRoutes(routesSince, s.tip.ID); err != nil {
		if j.in.mode == modeCheck {
			return err
		}
		j.warn("Routes were not checked: %v", err)
	}
	draft := files.NewDraft(j.repo.At(onto.commit))
	if j.in.fix && j.in.mode != modeCheck {
		if err := j.repair(draft, routesSince, s.tip.ID, onto.commit); err != nil {
			return err
		}
	}
	if j.outcome.result, err = j.capture(s.from, draft, scan.landings); err != nil || j.in.mode == modeCheck {
		return err
	}
	if err := apply(draft, j.outcome.result.Edits); err != nil {
		return err
	}
	edits := draft.Edits()
	read := cmp.Or(scan.through, since)
	if propose && (s.pending || onto.needed || len(edits) > 0) {
		return j.propose(s, onto, edits, read)
	}
	return j.pushToTip(s, edits, read)
}

// starts returns the commits after which entries and routes are read. For entries, "" means from adoption.
func (j *job) starts(s *standing) (entries, routes string, err error) {
	if marked := cmp.Or(s.mark.proposed, s.mark.through); marked != "" && j.in.mode != modeCheck {
		return marked, marked, nil
	}
	if routes, err = j.lastPush(s); err != nil {
		return "", "", err
	}
	if _, adopted, err := files.ReadOrEmpty(j.repo.At(s.tip.ID), j.cfg.Log); err != nil || adopted && j.in.mode != modeCheck {
		return "", routes, err
	}
	if j.in.mode == modeCheck {
		return routes, routes, nil
	}
	began, err := j.search(s.from, searchDepth, s.tip.ID, s.mark.from)
	if !began {
		s.mark.from = routes
	}
	return s.mark.from, routes, err
}

func (j *job) pushToTip(s *standing, edits []files.Edit, read string) error {
	holder := s.tip.ID
	if len(edits) > 0 {
		var err error
		if holder, err = j.commit(s.tip.ID, edits, j.commitMessage()+skipRuns, s.tip.ID); err != nil {
			return err
		}
		if err := j.push(holder, j.event.ref); err != nil {
			return err
		}
	}
	if read == s.tip.ID {
		read = holder
	}
	j.saveMark(mark{from: s.mark.from, through: read, holder: holder}, s.markAsIs)
	if s.accepted && !s.pending {
		_ = j.deleteBranch(s) // left there, it only gives later runs more to look at
	}
	return nil
}

func (j *job) commit(tree string, edits []files.Edit, message string, parents ...string) (string, error) {
	tree, err := j.repo.WriteTree(tree, edits)
	if err != nil {
		return "", err
	}
	return j.repo.NewCommit(tree, message, parents...)
}

// commitMessage holds counts alone, since other people's words in it could read as trailers or close issues.
func (j *job) commitMessage() string {
	result := j.outcome.result
	return fmt.Sprintf("%s\n\n%s captured, %d retired, %d pruned; %s repaired.\n", commitSubject,
		entries(len(result.Captured)), len(result.Retired), len(result.Pruned), routeCount(j.outcome.repaired))
}

func (j *job) push(commit, ref string) error {
	err := j.repo.Push(commit, ref)
	if err == nil {
		j.outcome.commit = commit
	} else if !errors.Is(err, git.ErrRejected) {
		return fmt.Errorf("%w\nThe job needs the permission `contents: write`", err)
	}
	return err
}
