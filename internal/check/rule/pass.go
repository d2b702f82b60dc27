package rule

import (
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/fix"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/config"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/report"
)

// Project is what the rules see of one check.
type Project struct {
	Config       *config.Config
	Now          *snapshot.Snapshot
	Base         *evidence.Base // nil if every fault counts
	Documents    []*resolve.Document
	LostNames    map[string]codename.Loss // the names in the documents that have left the code
	MissingNames []string                 // all those that the code lacks, if Explain is set
	RoutesOnly   bool                     // leave out the rules on how agents load the files
	Explain      bool                     // give the reasons for what is passed over or lowered
}

// CheckLoading runs the rules on how agents load the context files.
func (p *Project) CheckLoading() (findings []report.Finding) {
	if p.RoutesOnly {
		return nil
	}
	findings = p.loadingFindings()
	for _, rule := range All() {
		if rule.Loading != nil {
			findings = append(findings, rule.Loading(p)...)
		}
	}
	return findings
}

// Pass is one run of the rules over one document, and what came of it.
type Pass struct {
	*Project
	History *evidence.History
	Doc     *resolve.Document

	Findings  []report.Finding
	Silenced  []report.Finding     // by an exception
	Explained []report.Explanation // if Project.Explain is set
	Limits    []string             // why some of the document's routes were not checked
	Fixes     *fix.Plan

	rules  []*Rule
	policy *policy.Policy
}

// CheckDocument runs the rules on a document and its routes.
func (p *Project) CheckDocument(d *resolve.Document, history *evidence.History) *Pass {
	pass := &Pass{Project: p, History: history, Doc: d, Fixes: fix.NewPlan(d), rules: All(), policy: policy.New(p.Config, history)}
	if limit := policy.LimitOn(d); limit != "" {
		pass.Limits = append(pass.Limits, limit)
	}
	for _, rule := range pass.rules {
		if rule.Document != nil {
			rule.Document(pass)
		}
	}
	for _, m := range d.Mentions {
		if !d.IsIgnored(m.Span) {
			pass.checkNested(m)
		}
	}
	pass.explainIgnored()
	return pass
}

// CheckNames runs the rules on the document's names of functions, types and settings.
func (p *Pass) CheckNames() {
	for _, rule := range p.rules {
		if rule.Names != nil {
			rule.Names(p)
		}
	}
}

// outcome is what came of checking a mention.
type outcome int

const (
	unknown outcome = iota // it names nothing, and may not be meant to
	sound
	broken
)

// checkNested checks a mention, and then the text of its link, or the other ways to read its bytes if it names nothing.
func (p *Pass) checkNested(m *mention.Mention) outcome {
	result := p.checkMention(m)
	if result == broken || result == sound && m.Form != mention.AsLink {
		return result
	}
	done := 0
	for _, inner := range m.Inner {
		repeatsLink := m.Form == mention.AsLink && pathhistory.HasTail(m.Path, inner.Path)
		if inner.Start >= done && !repeatsLink && p.checkNested(inner) != unknown {
			done = inner.End
		}
	}
	return result
}

func (p *Pass) checkMention(m *mention.Mention) outcome {
	if m.Path == "" { // a link to a heading of this document
		p.checkDestination(resolve.Route{Mention: m, Doc: p.Doc}, p.Doc.Name)
		return sound
	}
	if p.Doc.IsRemote(m) {
		p.explainRoute(m)
		return unknown
	}
	s := Subject{Route: p.Doc.Resolve(m)}
	if s.MayBeBroken() {
		s.Verdict, s.Proven = p.History.Prove(s.Route)
		s.Unexplained = !s.Proven && s.IsPlainlyMissing()
	}
	silenced := len(p.Silenced)
	for _, rule := range p.rules {
		if rule.Route != nil && rule.Route(p, s) {
			return broken
		}
	}
	if !s.Exists() {
		if len(p.Silenced) == silenced { // else an exception has given the reason
			p.explainRoute(m)
		}
		return unknown
	}
	p.checkDestination(s.Route, s.Destination())
	return sound
}

func (p *Pass) checkDestination(r resolve.Route, name string) {
	for _, rule := range p.rules {
		if rule.Destination != nil {
			rule.Destination(p, r, name)
		}
	}
}

// review puts a rule's finding to the policy. It returns the finding, in its place and with the severity and the exception
// that were decided on, and that exception's effect. Unless that is Silence, the rule goes on to add it.
func (p *Pass) review(c policy.Candidate, f report.Finding) (report.Finding, policy.Effect) {
	c.Rule, c.Severity = f.Rule, f.Severity
	decided := p.policy.Decide(c)
	f.File, f.Exception = p.Doc.Name, decided.ID
	f = f.At(p.Doc.Content, c.Start, c.End)
	effect := report.Lowered
	if decided.Effect == policy.Silence {
		p.Silenced, effect = append(p.Silenced, f), report.Silent
	} else if decided.Effect != policy.None {
		f.Severity = report.Warning
	}
	if p.Explain && decided.Effect != policy.None {
		p.Explained = append(p.Explained, f.Explained(effect, decided.ID, decided.Why))
	}
	if decided.Note != "" {
		p.Limits = append(p.Limits, decided.Note)
	}
	return f, decided.Effect
}

// add records a finding without asking the exceptions. One about a route goes through report.
func (p *Pass) add(f report.Finding) { p.Findings = append(p.Findings, f) }

// report reviews a finding that has no fix, and adds it unless it is silenced. It reports whether it did.
func (p *Pass) report(c policy.Candidate, f report.Finding) bool {
	f, effect := p.review(c, f)
	if effect != policy.Silence {
		p.add(f)
	}
	return effect != policy.Silence
}

// repair plans the fix for a finding on a path that moved, or says that it takes a person.
func (p *Pass) repair(f report.Finding, r resolve.Route, v evidence.Verdict) report.Finding {
	f.Replacement = p.Fixes.Repair(r, v)
	if f.Replacement == "" {
		f.Message += "; change it by hand"
	}
	return f
}
