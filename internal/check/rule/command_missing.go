package rule

import (
	"slices"

	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

var commandMissing = Rule{
	Name:     report.CommandMissing,
	Summary:  "A command names a script or target that is not defined",
	Remedy:   "Name one that is defined.",
	Details:  "It is an error if the npm, pnpm, yarn or bun script, make target or just recipe was once defined, and a warning otherwise.",
	Document: checkCommands,
}

func checkCommands(p *Pass) {
	for _, command := range p.Doc.Commands {
		if !p.Doc.IsIgnored(command.Span) {
			checkCommand(p, p.Doc.ResolveCommand(command))
		} else if p.Explain && !p.Doc.ResolveCommand(command).CanRun() {
			p.explain(command.Span, policy.IgnoreComment)
		}
	}
}

func checkCommand(p *Pass, call resolve.Call) {
	if len(call.Manifests) == 0 {
		p.explain(call.Span, policy.NoManifest)
		return
	}
	if call.CanRun() || !p.History.LostSince(p.Base, call.Route, call.IsDefinedBy, call.Manifests...) {
		return
	}
	c := policy.Candidate{Route: call.Route, Call: call}
	f := report.Finding{Rule: report.CommandMissing, Severity: report.Warning, Target: call.Name}
	lacks := " has no " + call.Tool.Noun + " " + call.Name
	for _, file := range call.Manifests {
		if lost, proven := p.History.FindCommandLoss(call, file); proven {
			c.Proven, c.Change = true, p.History.TextChangeSince(call.Route, lost.Step)
			f.Severity, f.Commit, f.Message = report.Error, lost.Commit, file+lacks+since(lost.Commit)
			p.report(c, f)
			return
		}
	}
	present := slices.IndexFunc(call.Manifests, p.Now.Has)
	if present < 0 {
		p.explain(call.Span, policy.NoManifest)
		return
	}
	if !call.Sure {
		p.explain(call.Span, policy.MayBeProgram)
		return
	}
	f.Message = call.Manifests[present] + lacks
	if near, found := text.Nearest(call.Name, call.Manifest(call.Manifests[present]).Names); found {
		f.Message, f.Candidates = f.Message+didYouMean(near), []string{near}
	}
	p.report(c, f)
}
