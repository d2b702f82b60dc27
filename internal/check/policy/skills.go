package policy

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/report"
)

// skillExceptions are for skills, which are often used on other projects, or written up from one piece of past work.
var skillExceptions = []Exception{
	{
		ID:     "skill-shorthand",
		Why:    "A skill is often used on other projects, so a bare name, or the end of a path outside the folder that it describes, is no path here.",
		Effect: Silence,
		Rules:  movedOrDeleted,
		Applies: func(c *Candidate) bool {
			isSurelyHere := c.IsDeep() && c.Doc.Describes(c.Reading.Path)
			return c.inSkill() && c.Guessed && !isSurelyHere
		},
	},
	{
		ID:      "skill-top-name",
		Why:     "A skill's `package.json` or `tests/` is that of whichever project it is used on.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.isOutsideSkill() && !c.IsDeep() && !strings.Contains(c.Reading.Path, "/")
		},
	},
	{
		ID:      "skill-sketch",
		Why:     "A skill's folder or diagram shows what any project may have, so its likeness to a path here is chance.",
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
		Why:     "A folder, a glob or a bare name outside a skill's folder stands for a kind of place, which outlives a deletion.",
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
		Why:     "A skill's `src/main.rs` may be that of any package, so it outlives a deletion while another path ends in it.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isGoneOutsideSkill() && c.IsShorthand() },
	},
	{
		ID:      "skill-deleted-example",
		Why:     "A file outside a skill's folder that it gives as an example, or in telling of a change, need not be there any more.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.isGoneOutsideSkill() && (c.words().giveExample() || c.words().tellOfChange())
		},
	},
	{
		ID:      "skill-output",
		Why:     "A file that a skill says it creates need not be there.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isGoneOutsideSkill() && c.isSaidToBeMade() },
	},
	{
		ID:     "skill-output-folder",
		Why:    "A folder where a skill says to save its work need not be there, even if the skill links to it.",
		Effect: Silence,
		Rules:  []report.Rule{report.RouteDeleted, report.RouteMissing},
		Applies: func(c *Candidate) bool {
			linksToFolder := c.IsAddress() && c.IsFolder()
			return c.inSkill() && linksToFolder && !c.LivesOn() && c.isSaidToBeMade()
		},
	},
	{
		ID:      "skill-former-path",
		Why:     "A path that was deleted before a skill named it is one of another project's.",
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
		Why:     "A skill's account of past work, under a heading such as \"Failed attempts\" or \"Files changed\", names paths as they were then.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Note:    "not checked in its account of past work, which names paths that are gone",
		Applies: func(c *Candidate) bool { return c.Passage.Story && c.isOutsideSkill() },
	},
	{
		ID:      "skill-past-work-missing",
		Why:     "A skill's account of past work may be of work on another project.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMissing, report.RouteUntracked},
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.Passage.Story && !c.Exists() },
	},
	{
		ID:      "skill-write-up",
		Why:     "The steps of a skill that has an account of past work may be only what was done then.",
		Effect:  Lower,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.Doc.Recounts && c.isOutsideSkill() },
	},
	{
		ID:      "skill-inexact",
		Why:     "Outside a skill's folder, only the exact path of a file that moved is surely about this repository.",
		Effect:  Lower,
		Rules:   []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing},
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

// isSaidToBeMade reports whether the document says anywhere that the route's path gets made.
func (c *Candidate) isSaidToBeMade() bool {
	made, known := c.policy.made[c.Path]
	if !known {
		made = slices.ContainsFunc(c.Doc.Mentions, func(m *mention.Mention) bool { return m.Path == c.Path && wordsAt(c.Doc.File, m).sayMade() })
		c.policy.made[c.Path] = made
	}
	return made
}
