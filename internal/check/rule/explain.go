package rule

import (
	"slices"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// explain records why some bytes of the document that do not resolve are no finding, if reasons were asked for.
func (p *Pass) explain(at markdown.Span, reason policy.Reason) {
	if !p.Explain {
		return
	}
	f := report.Finding{File: p.Doc.Name}.At(p.Doc.Content, at.Start, at.End)
	f.Target = f.Marked
	p.Explained = append(p.Explained, f.Explained(report.Silent, reason.ID, reason.Why))
}

// explainRoute gives the reason for a route on which no rule proposed a finding.
// Bytes that can be read in several ways are explained by their inner readings.
func (p *Pass) explainRoute(m *mention.Mention) {
	hasInnerReadings := len(m.Inner) > 0 && m.Form != mention.AsLink
	if !p.Explain || hasInnerReadings {
		return
	}
	if r := p.Doc.Resolve(m); !r.Exists() {
		p.explain(m.Span, p.policy.ReasonFor(r))
	}
}

// explainName gives the reason for a name on which no finding was proposed, if the code lacks it.
func (p *Pass) explainName(m *mention.Mention) {
	switch {
	case !slices.Contains(p.MissingNames, m.Path):
	case p.Doc.IsIgnored(m.Span):
		p.explain(m.Span, policy.IgnoreComment)
	default:
		p.explain(m.Span, policy.UnknownName)
	}
}

// explainIgnored gives the reason for each block that was not scanned, and for each ignored route that names nothing.
func (p *Pass) explainIgnored() {
	if !p.Explain {
		return
	}
	for _, block := range p.Doc.Skipped {
		reason := policy.IgnoreComment
		if block.IsPast {
			reason = policy.JournalsPast
		}
		for _, line := range block.Lines {
			p.explain(line, reason)
		}
	}
	for _, m := range p.Doc.Mentions {
		if p.Doc.IsIgnored(m.Span) && !leadsToWholeFile(p.Doc.Resolve(m)) {
			p.explain(markdown.Span{Start: m.Start, End: max(m.End, m.Anchor.End)}, policy.IgnoreComment)
		}
	}
}

func leadsToWholeFile(r resolve.Route) bool { return r.Exists() && r.Anchor.End == 0 }
