package hooks

import (
	"errors"
	"slices"

	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// preCommit reports the routes that the commit breaks, the reverted changes that it makes again, and the entries about what it deletes.
func (s *session) preCommit() error {
	found, err := s.workspace.CheckCommit()
	s.noteCleared(err == nil && len(found.Repeats) == 0 && !found.MayMovePage)
	err = errors.Join(err, report.WriteText(s.Stderr, found.Repeats, s.Colour), s.showSome(found.Broken))
	for _, notice := range found.Doubted {
		s.Say("%s", notice)
	}
	if !s.cfg.Block || report.Count(found.Broken).Errors == 0 {
		return err
	}
	s.Say("check.block stopped the commit; mend the routes and stage them, or commit with CTXJOURNAL=0")
	return ErrBlocked
}

// shownRoutes is how many findings a commit prints. Moving one folder can break hundreds of routes.
const shownRoutes = 5

func (s *session) showSome(broken []report.Finding) error {
	if len(broken) <= shownRoutes {
		return report.WriteText(s.Stderr, broken, s.Colour)
	}
	shown := slices.DeleteFunc(slices.Clone(broken), func(f report.Finding) bool { return f.Severity != report.Error })
	if len(shown) == 0 {
		shown = broken
	}
	shown = shown[:min(len(shown), shownRoutes)]
	err := report.WriteText(s.Stderr, shown, s.Colour)
	s.Say("this commit breaks %s; `ctxjournal check` lists them all", text.Count(len(broken)-len(shown), "more route or name", "more routes or names"))
	return err
}
