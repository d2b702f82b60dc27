package policy

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/report"
)

// skillExceptions are for skills, which are often used on other projects, or written up from one piece of past work.
var skillExceptions = []Exception{
	{
		ID:     "skill-shorthand",
		Why:    "Skills are shared between projects, so a name with no folder, or part of a path from elsewhere in the repository, may not mean a file here.",
		Effect: Silence,
		Rules:  movedOrDeleted,
		Applies: func(c *Candidate) bool {
			isSurelyHere := c.IsDeep() && c.Doc.Describes(c.Reading.Path)
			return c.inSkill() && c.Guessed && !isSurelyHere
		},
	},
	{
		ID:      "skill-top-name",
		Why:     "In a skill, a name such as `package.json`, `tests/` or `src/*` belongs to whichever project the skill is used on.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			folder, _ := mention.SplitGlob(c.Name)
			isTopGlob := c.Pattern && !strings.Contains(folder, "/")
			isTopName := !c.IsDeep() && !strings.Contains(c.Reading.Path, "/")
			return c.isOutsideSkill() && (isTopName || isTopGlob)
		},
	},
	{
		ID:      "skill-sketch",
		Why:     "A folder or a tree diagram in a skill describes any project, so it resembles a path here only by chance.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isSketch := c.IsFolder() || c.Form == mention.AsLeaf
			return c.inSkill() && isSketch && c.Resembles != ""
		},
	},
	{
		ID:      "skill-deleted-kind",
		Why:     "In a skill, a folder, glob or lone name that is not the skill's own describes any project, so deleting it here changes nothing.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			namesOneFile := c.IsDeep() && c.HasExtension() && !c.Pattern
			return c.isGoneOutsideSkill() && !namesOneFile
		},
	},
	{
		ID:      "skill-namesake",
		Why:     "In a skill, a path such as `src/main.rs` can mean that file in any package, and another package still has one.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isGoneOutsideSkill() && c.IsShorthand() },
	},
	{
		ID:      "skill-deleted-example",
		Why:     "The skill names a file outside its own folder only as an example, or to describe a change.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.isGoneOutsideSkill() && (c.words().giveExample() || c.words().tellOfChange())
		},
	},
	{
		ID:      "skill-output",
		Why:     "The skill says that it creates the file, so it need not exist yet.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isGoneOutsideSkill() && c.isSaidToBeMade() },
	},
	{
		ID:     "skill-installs",
		Why:    "A file that a skill writes with a command, or tests for as in \"check if `a.ts` exists\", is there only once the skill has run.",
		Effect: Silence,
		Rules:  anyBrokenPath,
		Applies: func(c *Candidate) bool {
			isInstalled := func(one resolve.Reading) bool { return c.isSaidAnywhere(getsInstalled, one.Path) }
			return c.inSkill() && c.HasExtension() && slices.ContainsFunc(c.Readings, isInstalled)
		},
	},
	{
		ID:     "skill-output-folder",
		Why:    "The skill says to save its work in this folder, so it need not exist yet.",
		Effect: Silence,
		Rules:  []report.Rule{report.RouteDeleted, report.RouteMissing},
		Applies: func(c *Candidate) bool {
			linksToFolder := c.IsAddress() && c.IsFolder()
			return c.inSkill() && linksToFolder && !c.LivesOn() && c.isSaidToBeMade()
		},
	},
	{
		ID:      "skill-former-path",
		Why:     "The path was deleted before the skill named it, so the skill means another project's.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			wasDeleted := c.Reading.Path != "" && c.To == ""
			return wasDeleted && c.isOutsideSkill()
		},
	},
	{
		ID:      "skill-past-work",
		Why:     "This part of the skill describes past work, under a heading such as \"Failed attempts\", so it gives paths as they were then.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Note:    "not checked in its account of past work, which names paths that are gone",
		Applies: func(c *Candidate) bool { return c.Passage.Story && c.isOutsideSkill() },
	},
	{
		ID:      "skill-past-work-missing",
		Why:     "This part of the skill describes past work, which may have been on another project.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMissing, report.RouteUntracked},
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.Passage.Story && !c.Exists() },
	},
	{
		ID:      "skill-write-up",
		Why:     "The skill describes past work, so its steps may only record what was done then.",
		Effect:  Lower,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.Doc.Recounts && c.isOutsideSkill() },
	},
	{
		ID:      "skill-inexact",
		Why:     "A path outside a skill's own folder may be another project's, unless it is the exact path of a file that moved here.",
		Effect:  Lower,
		Rules:   anyBrokenPath,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			if c.Rule == report.RouteMissing {
				return c.inSkill() && !snapshot.IsUnder(c.Doc.Dir(), c.To)
			}
			isExact := c.HasExtension() && !c.Guessed && c.Form != mention.AsLeaf
			return c.isOutsideSkill() && (c.To == "" || !isExact)
		},
	},
	{
		ID:     "skill-sample-link",
		Why:    "A link that a skill gives as an example shows what to write in another project.",
		Effect: Lower,
		Rules:  missing,
		Applies: func(c *Candidate) bool {
			neverResolved := c.IsAddress() && c.To == ""
			return c.inSkill() && neverResolved && c.isIllustration()
		},
	},
}

// inSkill reports whether the document is a skill, or a prompt, which is copied between projects in the same way.
func (c *Candidate) inSkill() bool { return c.Doc.Kind.IsForOneTask() }

// isOutsideSkill reports whether the document is a skill, and the path that the route meant is not shipped with it.
// What lies beside a prompt is shipped with it only if the route starts with a dot.
func (c *Candidate) isOutsideSkill() bool {
	ownsFolder := !c.inPrompt() || c.IsRelative()
	isShipped := c.Exact || ownsFolder && snapshot.IsUnder(c.Doc.Dir(), c.Reading.Path)
	return c.inSkill() && !isShipped
}

func (c *Candidate) isGoneOutsideSkill() bool { return c.isOutsideSkill() && !c.LivesOn() }

func (c *Candidate) isSaidToBeMade() bool { return c.isSaidAnywhere(getsMade, c.Path) }
