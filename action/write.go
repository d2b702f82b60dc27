package action

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
)

// tries is how often the work is done before a branch that keeps moving is left to the next run.
const tries = 6

// journalMerges catches up with the default branch. After a refused write it does the work again: on the
// new tip if a branch has moved, and otherwise in a way that the remote may take.
func (j *job) journalMerges() error {
	if j.in.branch == j.event.branch() {
		return fmt.Errorf("input branch is %q, the default branch; it names the branch of the journal pull request, so leave it out or use another", j.in.branch)
	}
	if err := j.chooseBranch(); err != nil {
		return err
	}
	j.plan = writePlan{propose: j.in.mode == modePull}
	s, err := j.survey()
	moves, refusals := 0, map[writePlan]int{}
	for err == nil {
		var refused *refusal
		if err := j.catchUp(s); !errors.As(err, &refused) {
			return err
		}
		j.world.Sleep(time.Duration(moves+refusals[j.plan]) * time.Second)
		before := s
		if s, err = j.survey(); err != nil {
			return errors.Join(refused, err)
		}
		if s.tip.ID == before.tip.ID && s.branch == before.branch {
			refusals[j.plan]++
			err = j.adapt(refused, refusals[j.plan])
			continue
		}
		moves++
		if moves == tries {
			return fmt.Errorf("%s moved during each of %d tries; the next run will catch up: %w", j.event.branch(), tries, refused)
		}
	}
	return err
}

func (j *job) catchUp(s *standing) error {
	wantsProposal := j.plan.propose || s.pending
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
	j.outcome.isOutdated = errors.Is(scan.failure, github.ErrVersionEnded)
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
	if wantsProposal && (s.pending || onto.needed || len(edits) > 0) {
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
		if holder, err = j.commit(s.tip.ID, edits, j.countsMessage(directTrailer), s.tip.ID); err != nil {
			return err
		}
		if holder, err = j.push(holder, j.event.branch(), true); err != nil {
			return err
		}
	}
	if read == s.tip.ID {
		read = holder
	}
	j.saveMark(mark{from: s.mark.from, through: read, holder: holder}, s.markAsIs)
	if s.accepted && !s.pending {
		if err := j.deleteBranch(s); err != nil { // left there, it only gives later runs more to look at
			j.say("The merged journal branch was not deleted: %v", err)
		}
	}
	return nil
}

// push moves a branch of the remote forward, or creates it. It returns the new tip, which is a copy of the commit if that is to be signed.
func (j *job) push(commit, branch string, exists bool) (tip string, err error) {
	if j.plan.sign {
		tip, err = j.pushSigned(commit, branch, exists)
	} else {
		tip, err = commit, j.repo.Push(commit, "refs/heads/"+branch)
	}
	if err != nil {
		return "", &refusal{branch, err}
	}
	j.outcome.commit = tip
	return tip, nil
}
