package policy

import (
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// exampleExceptions are for text that does not claim that a path is there: it is an example, or is yet to be made.
var exampleExceptions = []Exception{
	{
		ID:      "example",
		Why:     "The deleted path is in sample code or follows words such as \"for example\", and the text does not say to read it.",
		Effect:  Lower,
		Rules:   deleted,
		NoLinks: true,
		Applies: (*Candidate).isIllustration,
	},
	{
		ID:      "sample-label",
		Why:     "A comment that holds only a path, such as `// app/page.tsx`, says where the sample below it would go.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && len(c.Candidates) == 0 && c.words().labelSample() },
	},
	{
		ID:      "sketch",
		Why:     "A diagram in which most leaves were never here only shows how to lay files out, so its leaves need not exist.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return c.Form == mention.AsLeaf && !c.LivesOn() && c.isInSketch() },
	},
	{
		ID:      "shared-sample",
		Why:     "Sample code in a rule or a skill may be shared with other projects.",
		Effect:  Lower,
		Rules:   moved,
		Applies: func(c *Candidate) bool { return c.Form == mention.AsSample && !c.Doc.IsProjectSpecific() },
	},
	{
		ID:      "output",
		Why:     "The path follows words such as \"writes to\", so it gets created, and only its folder needs to exist.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.canBeMadeAgain() && c.words().sayMade() },
	},
	{
		ID:      "temporary-folder",
		Why:     "A folder that the text gives as the place for temporary files comes and goes, and so does everything in it.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteDeleted, report.RouteMissing},
		NoLinks: true,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.isInTemporaryFolder() },
	},
	{
		ID:      "optional-place",
		Why:     "A path that the words next to it call optional, as in \"`local/`, if present\", need not be there.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteDeleted, report.RouteMissing},
		NoLinks: true,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.words().sayOptional() },
	},
	{
		ID:     "placeholder-folder",
		Why:    "The folder in `plans/<name>.md` says where new files go, and git keeps no empty folder.",
		Effect: Silence,
		Rules:  deleted,
		Applies: func(c *Candidate) bool {
			return c.Form == mention.AsPrefix && c.canBeMadeAgain()
		},
	},
	{
		ID:     "placeholder-name",
		Why:    "A name with a part such as `foo`, `my` or `example` is made up.",
		Effect: Silence,
		Rules:  []report.Rule{report.RouteMissing, report.CommandMissing},
		Applies: func(c *Candidate) bool {
			isNearlyRightLink := c.IsAddress() && c.Likeness != resolve.Unlike
			return !c.Proven && !isNearlyRightLink && placeholderName().MatchString(c.Name)
		},
	},
	{
		ID:      "link-syntax",
		Why:     "A link straight after \"Example:\" only shows how links are written.",
		Effect:  Silence,
		Rules:   missing,
		Applies: func(c *Candidate) bool { return c.Likeness == resolve.Unlike && c.words().showLinkSyntax() },
	},
	{
		ID:      "typo-on-purpose",
		Why:     "The path looks like a typo of a real one, but the text gives it as an example, or calls it wrong, new or changed.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isTypoInPath() && !c.isTaskRoute() && c.words().explainTypo() },
	},
	{
		ID:      "script-in-passing",
		Why:     "The text only mentions a script that resembles none here, and does not list it or say to run it, so it may be another project's.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isShort := strings.Count(c.Path, "/") == 1 && !c.IsRelative() && !c.Exact
			isInPassing := (c.Form == mention.AsCode || c.Form == mention.AsWord) && !c.words().sayToRun()
			return c.Likeness == resolve.Unlike && c.IsScript() && isShort && isInPassing
		},
	},
	{
		ID:      "not-claimed",
		Why:     "Words such as \"if\", \"planned\", \"create\" or \"not\" leave open whether the thing is there.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMissing, report.CommandMissing},
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isSurelyMeant := c.Proven || c.isTypoInPath() || c.isTaskRoute()
			mayBeMadeUp := c.Likeness == resolve.Unlike && c.words().suppose()
			return !isSurelyMeant && (mayBeMadeUp || c.words().leaveOpen())
		},
	},
}

var placeholderName = text.Pattern(`(?:^|[/._-])(?:foo|bar|baz|xxx+|XXX+|xyz|abc|N{2,}|YYYY|x|X|[Mm]y|[Yy]our|[Ss]ome|[Ee]xample|[Ss]ample` +
	`|name|NAME|file|filename|url|URL|link|path|new|other|specific)(?:$|[/._A-Z-])|\[|[a-z](?:Name|Here)\b|20\d\d-\d\d|/_test\.`)

// isIllustration reports whether a route is in sample code, or is brought in only to be looked at.
func (c *Candidate) isIllustration() bool { return c.Form == mention.AsSample || c.words().onlyShow() }

func (c *Candidate) canBeMadeAgain() bool {
	return !c.LivesOn() && c.Doc.Now.Exists(snapshot.Parent(c.Reading.Path))
}

func (c *Candidate) isTypoInPath() bool { return c.Likeness == resolve.Typo && c.IsDeep() }

// isTaskRoute reports whether a route is `task → file.md`. The words before its arrow are the task's, and say nothing of the file.
func (c *Candidate) isTaskRoute() bool { return c.FollowsArrow() && markdown.IsFile(c.Name) }

// isInTemporaryFolder reports whether the route is a folder that the document keeps for temporary files, or lies in one.
func (c *Candidate) isInTemporaryFolder() bool {
	parts := strings.Split(c.Name, "/")
	if c.HasExtension() && !c.IsFolder() {
		parts = parts[:len(parts)-1]
	}
	for i := range parts {
		if folder := strings.Join(parts[:i+1], "/"); !c.Doc.Now.Exists(folder) && c.isSaidAnywhere(isTemporary, folder) {
			return true
		}
	}
	return false
}

// isInSketch reports whether most leaves of the route's diagram are the end of no path, past or present.
func (c *Candidate) isInSketch() bool {
	const fewestMadeUp = 5
	if isSketch, known := c.policy.sketches[c.Passage]; known {
		return isSketch
	}
	var leaves, madeUp int
	for _, m := range c.Doc.Mentions {
		if m.Passage != c.Passage || m.Form != mention.AsLeaf {
			continue
		}
		leaves++
		if r := c.Doc.Resolve(m); !r.Exists() && !r.IsShorthand() && len(c.policy.history.RemovalsEnding(r.Name)) == 0 {
			madeUp++
		}
	}
	c.policy.sketches[c.Passage] = madeUp >= fewestMadeUp && 2*madeUp > leaves
	return c.policy.sketches[c.Passage]
}
