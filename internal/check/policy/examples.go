package policy

import (
	"path"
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
		ID:     "sample-comment",
		Why:    "A path in a comment of sample code, such as `// app/page.tsx`, only says where that code would go.",
		Effect: Silence,
		Rules:  deleted,
		Applies: func(c *Candidate) bool {
			return !c.LivesOn() && len(c.Candidates) == 0 && c.Form == mention.AsSample && c.words().areInComment()
		},
	},
	{
		ID:      "comes-and-goes",
		Why:     "The path has been deleted four times or more while this text named it, so the text does not rely on its being there.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return !c.LivesOn() && !c.Passage.Code && c.policy.history.ComesAndGoes(c.Route, c.Reading.Path)
		},
	},
	{
		ID:      "sketch",
		Why:     "A diagram in which most leaves were never here only shows how to lay files out, so its leaves need not exist.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return c.Form == mention.AsLeaf && !c.LivesOn() && c.isInSketch() },
	},
	{
		ID:      "output",
		Why:     "The path follows words such as \"writes to\", so it gets created. Only its folder needs to exist, and not even that if it is a dot folder.",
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
		Why:     "A path that the words next to it call optional, empty or not in git, as in \"`local/`, if present\", need not be there.",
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
			wasReal := c.Proven || c.LivesOn()
			return !wasReal && !isNearlyRightLink && placeholderName().MatchString(c.Name)
		},
	},
	{
		ID:     "format-example",
		Why:    "The path only shows how to write something: it is an example of a format, or a link straight after \"Example:\".",
		Effect: Silence,
		Rules:  anyBrokenPath,
		Applies: func(c *Candidate) bool {
			if c.IsAddress() {
				return !c.Proven && c.Likeness == resolve.Unlike && c.words().showLinkSyntax()
			}
			return c.words().showFormat()
		},
	},
	{
		ID:     "tool-state",
		Why:    "The path was never here and lies in a dot folder that a tool fills, such as `.planner/`, so the tool or its user creates it.",
		Effect: Silence,
		Rules:  missing,
		Applies: func(c *Candidate) bool {
			isRealPath := c.Reading.Path != "" || c.Likeness == resolve.Typo && path.Ext(c.Resembles) == path.Ext(c.Name)
			isWrittenByHand := c.IsScript() || resolve.IsContext(c.Name)
			mustBeThere := isWrittenByHand || c.IsAddress() && c.Doc.IsProjectSpecific()
			return !isRealPath && !mustBeThere && c.isInToolFolder()
		},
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

var placeholderName = text.Pattern(`(?:^|[/._-])(?:[Ff]oo|bar|baz|xxx+|XXX+|xyz|abc|N+|YYYY|x|X|[Mm]y|[Yy]our|[Ss]ome|something|SOMETHING|[Ee]xample|[Ss]ample` +
	`|name|NAME|file|filename|url|URL|link|path|new|other|specific)(?:$|[/._A-Z-])|(?:^|/)(?:my|your)(?:app|class|command|component|feature|file|module|package|plugin|project|script|service|test|tool)` +
	`|/script\.|\[|[a-z](?:Name|Here)\b|20\d\d-\d\d|/_test\.`)

// isIllustration reports whether a route is in sample code, or is brought in only to be looked at.
func (c *Candidate) isIllustration() bool { return c.Form == mention.AsSample || c.words().onlyShow() }

func (c *Candidate) canBeMadeAgain() bool {
	isToolsFile := strings.HasPrefix(c.Name, ".") && !c.IsRelative() // the tool makes its dot folder too
	return !c.LivesOn() && (isToolsFile || c.Doc.Now.Exists(snapshot.Parent(c.Reading.Path)))
}

// isInToolFolder reports whether a route starts in a dot folder. Of those that people fill by hand, only a subfolder that is not here counts.
func (c *Candidate) isInToolFolder() bool {
	parts := strings.Split(path.Dir(c.Name), "/")
	switch parts[0] {
	case ".", "..":
		return false
	case ".github", ".gitlab", ".agents", ".claude", ".codex", ".cursor":
		return len(parts) > 1 && c.Likeness == resolve.Unlike && len(c.Doc.Now.Ending(path.Join(parts[:2]...))) == 0
	}
	return strings.HasPrefix(parts[0], ".")
}

func (c *Candidate) isTypoInPath() bool { return c.Likeness == resolve.Typo && c.IsDeep() }

// isTaskRoute reports whether a route is `task → file.md`. The words before its arrow are the task's, and say nothing of the file.
func (c *Candidate) isTaskRoute() bool {
	return c.FollowsArrow() && markdown.IsFile(c.Name) && !strings.HasPrefix(c.words().sentence(), "example:")
}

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
