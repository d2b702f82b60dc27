package policy

import (
	"slices"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/config"
	"ctxjournal/internal/report"
)

// Reason says why no rule proposes a finding on something that does not resolve. It only explains, and decides nothing.
type Reason struct {
	ID  string
	Why string // one plain sentence, for the manual and for --explain

	fits func(c *Candidate) bool // nil if it is not about the shape of a route
}

// The reasons that the rules give by name.
var (
	IgnoreComment = Reason{ID: "ignore-comment", Why: "A `ctxjournal: ignore` comment covers it."}
	JournalsPast  = Reason{ID: "journal-past", Why: "The revert bullets and the `## Earlier` section of MEMORY.md describe the past."}
	NoManifest    = Reason{ID: "no-manifest", Why: "No file that could define this command is in this folder or above it, so the command may run in another project."}
	MayBeProgram  = Reason{ID: "may-be-program", Why: "The name was never a script here, and may be a program or one of the runner's own commands."}
	UnknownName   = Reason{ID: "unknown-name", Why: "The history that was read does not show the name being removed after this text was written, so it may be an example or a library's."}
	SpareGlob     = Reason{ID: "spare-glob", Why: "A rule may list kinds of file that the repository does not have."}
)

// The reasons not to read a file, beside the FileExceptions.
var (
	excluded   = Reason{ID: "exclude-setting", Why: "A glob under `check.exclude` names the file."}
	notContext = Reason{ID: "not-context", Why: "No agent is known to load the file, and no context file imports it; `check.include` adds it."}
	notOwnFile = Reason{ID: "not-own-file", Why: "Git ignores the context file, or it is in a submodule, or it is a symlink to no file that is checked."}
)

// routeReasons are tried in order, and the last fits every route.
var routeReasons = []Reason{
	{
		ID:   "remote",
		Why:  "The text places it on another host, in a container or on another branch.",
		fits: func(c *Candidate) bool { return c.Doc.IsRemote(c.Mention) },
	},
	{
		ID:   "outside",
		Why:  "It leads out of the repository.",
		fits: func(c *Candidate) bool { return len(c.Readings) == 0 },
	},
	{
		ID:   "shorthand",
		Why:  "It is the end of a path that exists.",
		fits: func(c *Candidate) bool { return c.IsShorthand() },
	},
	{
		ID:   "unused-glob",
		Why:  "The glob has never matched a file since this text was written.",
		fits: func(c *Candidate) bool { return c.Pattern },
	},
	{
		ID:   "before-placeholder",
		Why:  "It is the folder in a path such as `plans/<name>.md`, which may be created with its first file.",
		fits: func(c *Candidate) bool { return c.Form == mention.AsPrefix },
	},
	{
		ID:   "former-namesake",
		Why:  "A path that ended in this name is gone, but the text may not mean it: the name is a common one, several paths had it, or the text is newer or about another folder.",
		fits: func(c *Candidate) bool { return len(c.policy.history.RemovalsEnding(c.Name)) > 0 },
	},
	{
		ID:   "not-plainly-a-path",
		Why:  "No file has had this name since the text was written, and it may be a package, part of a URL, sample code or plain words.",
		fits: func(c *Candidate) bool { return !c.IsPlainlyPath() },
	},
	{
		ID:   "never-here",
		Why:  "No file has had this name since the text was written, and none has a similar one, so it may be an example, an output or another project's file.",
		fits: func(*Candidate) bool { return true },
	},
}

// Reasons lists the reasons, for the manual.
func Reasons() []Reason {
	return append(slices.Clone(routeReasons), IgnoreComment, JournalsPast, NoManifest, MayBeProgram, UnknownName, SpareGlob, excluded, notContext, notOwnFile)
}

// ReasonFor says why a route that names nothing is no finding. What the repository's own settings say of it comes first.
func (p *Policy) ReasonFor(r resolve.Route) Reason {
	c := &Candidate{Route: r, Rule: report.RouteMissing, policy: p}
	for _, e := range settingExceptions {
		if e.covers(c) && e.Applies(c) {
			return Reason{ID: e.ID, Why: e.Why}
		}
	}
	return routeReasons[slices.IndexFunc(routeReasons, func(reason Reason) bool { return reason.fits(c) })]
}

// ReasonNotToRead says why a file that a check did not read was left out.
func ReasonNotToRead(name string, settings *config.Config) Reason {
	switch e, isException := DecideFile(name, settings); {
	case snapshot.MatchesAny(settings.Exclude, name):
		return excluded
	case isException:
		return Reason{ID: e.ID, Why: e.Why}
	case resolve.IsContext(name):
		return notOwnFile
	}
	return notContext
}
