package policy

import (
	"slices"

	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/config"
	"ctxjournal/internal/report"
)

// settingExceptions are what the repository itself says to leave alone.
var settingExceptions = []Exception{
	{
		ID:     "ignore-setting",
		Why:    "A glob under `check.ignore` names it.",
		Effect: Silence,
		Rules: []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing, report.RouteUntracked,
			report.AnchorMissing, report.LineMissing, report.CommandMissing, report.NameGone, report.DirectoryRoute},
		Applies: func(c *Candidate) bool { return IsIgnoredBySetting(c.Route, c.policy.settings) },
	},
	{
		ID:      "git-ignored",
		Why:     "A committed `.gitignore` covers the path, so it is built or kept on each machine.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing, report.RouteUntracked},
		Applies: (*Candidate).isIgnoredByGit,
	},
}

// IsIgnoredBySetting reports whether check.ignore names a route, as written or by any reading.
func IsIgnoredBySetting(r resolve.Route, settings *config.Config) bool {
	return snapshot.MatchesAny(settings.Ignore, r.Name) ||
		slices.ContainsFunc(r.Readings, func(one resolve.Reading) bool { return snapshot.MatchesAny(settings.Ignore, one.Path) })
}

func (c *Candidate) isIgnoredByGit() bool {
	now := c.Doc.Now
	switch c.Rule {
	case report.RouteMissing:
		if c.Likeness == resolve.Typo && now.IsIgnored(c.meant()) { // the file that was meant is ignored too, yet is in git
			return false
		}
		return slices.ContainsFunc(c.Readings, func(one resolve.Reading) bool { return now.IsIgnored(one.Path) })
	case report.RouteUntracked:
		return now.IsIgnored(c.Reading.Path)
	}
	return now.IsIgnored(c.Reading.Path) && !now.Exists(c.Reading.Path)
}
