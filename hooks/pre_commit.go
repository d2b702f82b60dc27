package hooks

import (
	"slices"

	"ctxjournal/internal/report"
	"ctxjournal/internal/routes"
)

// preCommit reports the routes that the commit breaks.
func (s *session) preCommit() error {
	result, err := routes.CheckStaged(s.repo, s.cfg)
	broken := slices.DeleteFunc(result.Findings, func(f report.Finding) bool { return f.Severity != report.Error && f.Rule != report.RouteMoved })
	if err != nil || len(broken) == 0 {
		return err
	}
	if err := report.WriteText(s.Stderr, broken, s.Colour); err != nil {
		return err
	}
	if !s.cfg.Block || report.Count(broken).Errors == 0 {
		return nil
	}
	s.Say("check.block stopped the commit; mend the routes and stage them, or commit with CTXJOURNAL=0")
	return ErrBlocked
}
