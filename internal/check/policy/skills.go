package policy

import (
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/report"
)

// skillExceptions are for skills, which are often used on other projects, or written up from one piece of past work.
var skillExceptions = []Exception{
	{
		ID:      "skill-any-project",
		Why:     "In a skill, a lone name or a short path such as `package.json`, `tests/` or `src/*` belongs to whichever project the skill is used on.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			if c.Guessed {
				isSurelyHere := c.IsDeep() && c.Doc.Describes(c.Reading.Path)
				return c.inSkill() && !isSurelyHere
			}
			folder, _ := mention.SplitGlob(c.Name)
			isTopGlob := c.Pattern && !strings.Contains(folder, "/")
			isTopName := !c.IsDeep() && !strings.Contains(c.Reading.Path, "/")
			return c.isOutsideSkill() && (isTopName || isTopGlob)
		},
	},
	{
		ID:      "skill-sketch",
		Why:     "A skill describes any project, so its folders and tree diagrams resemble paths here only by chance, as its files do folders.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isSketch := c.IsFolder() || c.Form == mention.AsLeaf
			if !c.inSkill() || c.Resembles == "" {
				return false
			}
			return isSketch || !c.IsScript() && c.Doc.Now.IsFolder(c.Resembles)
		},
	},
	{
		ID:      "skill-deleted-kind",
		Why:     "In a skill, a folder, a glob, a tree diagram, or a path such as `src/main.rs` that another package still has, describes any project, so deleting it here changes nothing.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			namesOneFile := c.IsDeep() && c.HasExtension() && !c.Pattern
			fitsAnyProject := !namesOneFile || c.Form == mention.AsLeaf || c.IsShorthand()
			return c.isGoneOutsideSkill() && fitsAnyProject
		},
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
		ID:     "shared-link",
		Why:    "Rules, skills and prompts are often copied without the files around them, so a link that never worked may be for another project.",
		Effect: Lower,
		Rules:  missing,
		Applies: func(c *Candidate) bool {
			isShared := c.inSkill() || c.Doc.Kind == agents.Rule
			isShipped := c.Doc.Kind == agents.Skill && !c.IsRooted() && !snapshot.Escapes(c.Name)
			isStray := c.Likeness == resolve.Unlike && !isShipped
			return isShared && c.IsAddress() && (isStray || c.To == "" && c.isIllustration())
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
