package rule

import (
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/report"
)

var nameGone = Rule{
	Name:    report.NameGone,
	Summary: "A function, type, setting or environment variable is no longer in the code",
	Remedy:  "Name what replaced it, or remove the sentence.",
	Details: "It is an error if a commit clearly renamed it, and a warning otherwise.",
	Names:   checkNames,
}

func checkNames(p *Pass) {
	for _, m := range p.Doc.Names {
		if loss, gone := p.LostNames[m.Path]; gone && !p.Doc.IsIgnored(m.Span) && p.History.HadName(p.Doc, m.Path, loss.Step) {
			reportName(p, m, loss)
		} else {
			p.explainName(m)
		}
	}
}

func reportName(p *Pass, m *mention.Mention, loss codename.Loss) {
	r := resolve.Route{Mention: m, Doc: p.Doc, Name: m.Path, Found: -1}
	c := policy.Candidate{Route: r, Proven: true, Change: p.History.TextChangeSince(r, loss.Step), Loss: loss}
	c.Step = loss.Step
	f := report.Finding{Rule: report.NameGone, Severity: report.Warning, Target: m.Path, Commit: loss.Commit}
	f.Message = m.Path + " was removed from " + loss.Path + inCommit(loss.Commit) + ", and no code has it now"
	if loss.NewName != "" {
		f.Severity, f.Message = report.Error, m.Path+" was renamed to "+loss.NewName+inCommit(loss.Commit)
	}
	f, effect := p.review(c, f)
	if effect == policy.Silence {
		return
	}
	if loss.NewName != "" && effect < policy.WithholdFix {
		f.Replacement = loss.NewName
		p.Fixes.Replace(m.Span, loss.NewName)
	}
	p.add(f)
}
