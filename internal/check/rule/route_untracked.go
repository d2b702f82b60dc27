package rule

import (
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/report"
)

var routeUntracked = Rule{
	Name:    report.RouteUntracked,
	Summary: "A path in a context file is not in git",
	Remedy:  "Commit the file, or list it in .gitignore.",
	Details: "It is a warning, because the path works on your disk and in no other clone. So does a link that starts in your home folder, which `--fix` makes relative.",
	Route:   checkUntracked,
}

func checkUntracked(p *Pass, s Subject) bool {
	if s.Exists() && s.Form == mention.AsLink && s.IsOnOneMachine() {
		return checkLinkOnOneMachine(p, s)
	}
	one, found := hiddenReading(s)
	if s.Exists() {
		one, found = s.Readings[s.Found], p.Now.IsUntracked(s.Destination()) && s.IsPlainlyPath()
	}
	if !found || !p.History.BrokeSince(p.Base, s.Route, s.Readings...) {
		return false
	}
	return p.report(policy.Candidate{Route: s.Route, Verdict: evidence.Verdict{Reading: one}}, report.Finding{
		Rule: report.RouteUntracked, Severity: report.Warning, Target: s.Target(),
		Message: s.Target() + " is on this disk only; add it to git, or to .gitignore",
	})
}

// checkLinkOnOneMachine reports a link that reaches a file of the repository by way of its writer's home folder.
func checkLinkOnOneMachine(p *Pass, s Subject) bool {
	if !p.History.BrokeSince(p.Base, s.Route, s.Readings...) {
		return false
	}
	one := s.Readings[s.Found]
	f, effect := p.review(policy.Candidate{Route: s.Route, Verdict: evidence.Verdict{Reading: one}}, report.Finding{
		Rule: report.RouteUntracked, Severity: report.Warning, Target: s.Target(),
		Message: s.Target() + " works on one machine only; link to " + one.Path,
	})
	if effect != policy.Silence {
		f.Replacement = p.Fixes.MakeRelative(s.Route, one.Path)
		p.add(f)
	}
	return effect != policy.Silence
}

// hiddenReading finds a file that ignore rules keep out of the snapshot, which may be only this machine's rules.
func hiddenReading(s Subject) (resolve.Reading, bool) {
	if !s.Unexplained {
		return resolve.Reading{}, false
	}
	for _, one := range s.Readings {
		if s.Doc.Now.IsOnDisk(one.Path) {
			_, spelled := s.OtherCase() // a disk may ignore letter case
			return one, spelled == ""
		}
	}
	return resolve.Reading{}, false
}
