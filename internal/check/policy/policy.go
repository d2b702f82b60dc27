// Package policy holds the exceptions to the rules: the named reasons to leave a finding out, or to make it milder.
//
// To add one, first see whether one of the doubts in doubts.go can be widened. If not, write a row in the file for its subject
// and a pair of examples in ../exceptions_test.go. Then `go test ./internal/check -run TestManual -update` lists it in docs/exceptions.md.
package policy

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/config"
	"ctxjournal/internal/report"
)

// Effect is what an exception does to a finding.
type Effect int

// The effects. Each includes those before it.
const (
	None        Effect = iota
	Lower              // to a warning
	WithholdFix        // since a new path could make the text false
	Silence
)

// Exception is one reason not to report a finding as its rule would.
type Exception struct {
	ID      string
	Why     string // one plain sentence, for the manual
	Effect  Effect
	Rules   []report.Rule // that it is an exception to
	NoLinks bool          // it never excuses a link or an import, which a program follows whatever the words around it say
	Note    string        // what check says of a file in which it applies, if anything
	Applies func(c *Candidate) bool
	Hints   func(c *Candidate) bool // of a doubt: a weaker sign of it, which counts only beside another doubt
}

// Candidate is a finding that a rule proposes, with what is known about it.
// The route of a missing anchor is named after its file, and that of a command after its script; neither has readings.
type Candidate struct {
	resolve.Route
	evidence.Verdict // as much of it as history shows

	Rule     report.Rule
	Severity report.Severity     // as the rule proposes it
	Proven   bool                // history shows that what the route names was there while it stood in its document
	Change   evidence.TextChange // of a proven route's text, since it broke

	Likeness  resolve.Likeness // of a missing path to a real one
	Resembles string           // that one, if it is only a guess
	Call      resolve.Call     // of a command
	Loss      codename.Loss    // of a name

	policy *Policy // that is deciding on it
}

// meant is the real path that a missing one may stand for, or "".
func (c *Candidate) meant() string { return cmp.Or(c.To, c.Resembles) }

// Policy decides on the candidates of one document.
type Policy struct {
	settings *config.Config
	history  *evidence.History

	// What has been worked out about the document.
	said     map[statement]bool        // see isSaidAnywhere
	sketches map[*mention.Passage]bool // see isInSketch
	stated   []string                  // see statedFolders
}

// New returns a policy for one document.
func New(settings *config.Config, history *evidence.History) *Policy {
	return &Policy{settings: settings, history: history, said: map[statement]bool{}, sketches: map[*mention.Passage]bool{}}
}

// The groups of rules that share exceptions.
var (
	moved          = []report.Rule{report.RouteMoved}
	deleted        = []report.Rule{report.RouteDeleted}
	movedOrDeleted = []report.Rule{report.RouteMoved, report.RouteDeleted}
	anyBrokenPath  = []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing}
	missing        = []report.Rule{report.RouteMissing}
	commands       = []report.Rule{report.CommandMissing}
	folders        = []report.Rule{report.DirectoryRoute}
)

// Exceptions lists the exceptions to rules, in the order in which they are tried.
func Exceptions() []Exception {
	return slices.Concat(settingExceptions, otherProjectExceptions, shorthandExceptions, skillExceptions, promptExceptions,
		pastExceptions, exampleExceptions, commandExceptions, nameExceptions, folderExceptions, targetExceptions, doubts, []Exception{twoDoubts})
}

// Decide returns the first of the strongest exceptions that change a candidate. If none does, its Effect is None.
func (p *Policy) Decide(c Candidate) Exception {
	c.policy = p
	var decided Exception
	for _, e := range Exceptions() {
		if e.Effect > decided.Effect && e.covers(&c) && e.Applies(&c) {
			decided = e
		}
	}
	if decided.ID == twoDoubts.ID {
		decided.Why += " The doubts are `" + strings.Join(c.doubts(), "` and `") + "`."
	}
	return decided
}

// covers reports whether an exception is about a candidate, and has anything to change.
func (e Exception) covers(c *Candidate) bool {
	return e.isAbout(c) && (e.Effect != Lower || c.Severity != report.Warning)
}

// isAbout reports whether an exception is about a candidate's rule and form.
func (e Exception) isAbout(c *Candidate) bool {
	return slices.Contains(e.Rules, c.Rule) && (!e.NoLinks || !c.IsAddress())
}
