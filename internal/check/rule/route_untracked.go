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
	Summary: "A path in a context file works in one clone only",
	Remedy:  "Commit the file, list it in .gitignore, or make the link relative.",
	Details: "It is a warning on a file that is on your disk but not in git, and on a link that starts in someone's home folder.",
	Route:   checkUntracked,
}

func checkUntracked(p *Pass, s Subject) bool {
	one, found := hiddenReading(s)
	if s.Exists() {
		one, found = s.Readings[s.Found], p.Now.IsUntracked(s.Destination()) && s.IsPlainlyPath()
	}
	warn := func(fault string) bool {
		return p.report(policy.Candidate{Route: s.Route, Verdict: evidence.Verdict{Reading: one}}, report.Finding{
			Rule: report.RouteUntracked, Severity: report.Warning, Target: s.Target(), Message: s.Target() + fault,
		})
	}
	if s.Exists() && s.Form == mention.AsLink && s.IsOnOneMachine() {
		// It never worked, so it is new only if its text is. It gets no fix, since it may lead into another checkout.
		return p.History.BrokeSince(p.Base, s.Route) && warn(" works on one machine only"+didYouMean(one.Path))
	}
	return found && p.History.BrokeSince(p.Base, s.Route, s.Readings...) && warn(" is on this disk only; add it to git, or to .gitignore")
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
