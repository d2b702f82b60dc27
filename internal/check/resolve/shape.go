package resolve

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// IsDeep reports whether the route has more than one part.
func (r Route) IsDeep() bool { return strings.Contains(r.Name, "/") }

// IsRooted reports whether the route starts with a slash.
func (r Route) IsRooted() bool { return strings.HasPrefix(r.Path, "/") }

// HasExtension reports whether the route ends as a file's name does.
func (r Route) HasExtension() bool { return mention.HasExtension(r.Name) }

// EndsLikePath reports whether the route ends in an extension or a slash.
func (r Route) EndsLikePath() bool { return r.HasExtension() || r.IsFolder() }

// MayBeBroken reports whether history should be asked about the route: its likeliest reading names nothing, and it may be a path.
func (r Route) MayBeBroken() bool {
	isBareName := !r.IsDeep() && !r.IsAddress()
	if r.Found == 0 || r.Exists() && isBareName { // README.md and package.json are in many folders
		return false
	}
	return r.mayBePath() && !r.Doc.isTitle(r.Mention) && !r.Doc.isGroupLabel(r.Mention) && !r.hangsFromFile()
}

// mayBePath rules out what history could match by chance: a URL's path, a plain word, or a name in a code sample.
func (r Route) mayBePath() bool {
	switch {
	case r.IsAddress() || r.Exact:
		return true
	case r.IsRooted():
		return r.mayStartAtTop()
	case r.Form == mention.AsWord:
		return r.EndsLikePath() || r.IsDeep()
	case r.Form == mention.AsSample || r.Form == mention.AsPrefix:
		return r.IsDeep() || !r.Passage.Code
	}
	return true
}

// mayStartAtTop reports whether a route with a leading slash may be a path in the repository.
// One word is more often a slash command, and in sample code it is the path of a URL.
func (r Route) mayStartAtTop() bool {
	if r.Form == mention.AsSample && r.Passage.IsInLanguage() {
		return false
	}
	return r.IsDeep() || r.IsFolder() || markdown.IsFile(r.Name)
}

// IsPlainlyPath reports whether the route has the shape of a path, with no help from history.
func (r Route) IsPlainlyPath() bool {
	switch {
	case r.Form == mention.AsSample || r.Form == mention.AsPrefix || startsWithHost(r.Path):
		return false
	case r.Root != mention.NoRoot: // outside a plugin or a skill, the text only tells how to use the variable
		return r.Exact || r.Root == mention.SkillOrPluginRoot && r.Doc.Kind == agents.Skill
	case r.Form == mention.AsLink:
		return !r.isWebPage() && (r.EndsLikePath() || r.IsRelative())
	case r.IsRooted():
		return r.IsDeep() && r.HasExtension() && slices.ContainsFunc(r.Readings, r.StartsRight)
	case r.Form == mention.AsImport:
		return r.HasExtension() || r.IsRelative()
	case r.namesModule(), r.namesSymbol():
		return false
	case r.Form == mention.AsCode && r.HasExtension(), r.isDeepInRealFolder(), r.IsInInventory():
		return true
	}
	if !r.IsDeep() {
		meant, _ := r.misspelledName()
		return r.IsScript() || r.isPageInOtherCase() || meant != "" || r.IsOwnPage()
	}
	return r.EndsLikePath() || r.IsScript() || r.IsRun()
}

// isDeepInRealFolder reports whether a code span has three parts or more, and all but the last name a folder.
func (r Route) isDeepInRealFolder() bool {
	isInFolder := func(one Reading) bool { return r.Doc.Now.IsFolder(path.Dir(one.Path)) }
	return r.Form == mention.AsCode && strings.Count(r.Name, "/") > 1 && slices.ContainsFunc(r.Readings, isInFolder)
}

// IsScript reports whether the route names a program that is kept in the repository, as `./deploy.sh` and `scripts/deploy` do.
func (r Route) IsScript() bool {
	inScripts := slices.Contains([]string{"scripts", "script", "bin"}, path.Base(path.Dir(r.Name)))
	switch path.Ext(r.Name) {
	case ".sh", ".bash", ".ps1":
		return r.IsDeep() || r.IsRelative()
	case ".py", ".js", ".mjs", ".cjs", ".ts", ".rb":
		return inScripts
	case "":
		isName := !strings.ContainsAny(r.Path[len(r.Path)-1:], `/\`)
		return inScripts && isName && r.Form != mention.AsWord // "script/command" is prose
	}
	return false
}

// IsOwnPage reports whether the project's own instructions name a page in capitals, as RELEASE.md is, and no agent's file.
// Such a name means one file, even with no folder before it.
func (r Route) IsOwnPage() bool {
	stem, isPage := strings.CutSuffix(r.Name, ".md")
	return isPage && text.IsInCapitals(stem) && r.Doc.IsProjectSpecific() && !IsContext(r.Name)
}

// isPageInOtherCase reports whether a word is the name of a Markdown file but for its letter case. Claude.md may be a kind of file.
func (r Route) isPageInOtherCase() bool {
	if !markdown.IsFile(r.Name) {
		return false
	}
	_, spelled := r.OtherCase()
	return spelled != "" && !IsContext(spelled)
}

// isWebPage reports whether a link leads to a page of the project's web site, and not to a file.
func (r Route) isWebPage() bool {
	fromSiteRoot := r.IsRooted() && (r.Doc.Kind == agents.Index || !markdown.IsFile(r.Name))
	return fromSiteRoot || path.Ext(r.Name) == ".html"
}

func startsWithHost(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".ai"}, path.Ext(first)) && first != path.Ext(first)
}

// FollowsArrow reports whether the route is the end of `task → path`.
func (r Route) FollowsArrow() bool {
	before := strings.TrimRight(r.Doc.Content[r.Passage.Start:r.Start], " `*")
	return !r.Passage.Code && (strings.HasSuffix(before, "→") || strings.HasSuffix(before, "->"))
}

// IsPointedTo reports whether the words just before the route send the reader to it, as in "see `docs/api.md`".
func (r Route) IsPointedTo() bool {
	return !r.Passage.Code && r.follows("see", "read", "refer to", "consult", "follow", "defined in", "documented in", "described in")
}

// interpreters are programs that run a file of one language.
var interpreters = []string{"python", "python3", "node", "tsx", "bun", "ruby", "perl", "php"}

// IsRunAsOtherLanguage reports whether the route follows a program that could not run another file, as `bash` cannot run sync.py.
func (r Route) IsRunAsOtherLanguage(other string) bool {
	ours, theirs := path.Ext(r.Name), path.Ext(other)
	isPorted := ours != theirs && ours != "" && theirs != "" && !areLikeExtensions(ours, theirs)
	return isPorted && (r.follows(interpreters...) || r.follows("bash", "sh", "zsh", "source", "pwsh", "ts-node", "go run", "deno run", "uv run"))
}

// IsRun reports whether the route is a program that a command runs, as in `python tools/seed.py` and "run `./tools/format`".
func (r Route) IsRun() bool {
	if r.HasExtension() {
		return r.follows(interpreters...) || r.follows("run")
	}
	opensCommand := r.Passage.Code && strings.HasSuffix(r.Doc.Content[:r.Start], "\n")
	return strings.HasPrefix(r.Path, "./") && (opensCommand || r.follows("run"))
}

// follows reports whether one of some phrases stands just before the route, in any letter case.
func (r Route) follows(phrases ...string) bool {
	const mostBytes = 40
	before := strings.ToLower(strings.TrimRight(r.Doc.Content[max(r.Passage.Start, r.Start-mostBytes):r.Start], " `*:"))
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		rest, found := strings.CutSuffix(before, phrase)
		return found && (rest == "" || !text.IsAlphanumeric(rest[len(rest)-1]))
	})
}

// IsPlainlyMissing reports whether the route has the shape of one path in the repository, and is not even the end of one that exists.
func (r Route) IsPlainlyMissing() bool {
	namesNothing := !r.Exists() && !r.Pattern && (len(r.Readings) > 0 || r.climbsTooFar())
	return namesNothing && r.IsPlainlyPath() && !r.IsShorthand() && !r.listsFiles() && !r.holdsRealPath()
}

// holdsRealPath reports whether a word is a path that exists, run together with words of a script that has no spaces.
func (r Route) holdsRealPath() bool {
	exists := func(inner *mention.Mention) bool { return r.Doc.Resolve(inner).Exists() }
	return r.Form == mention.AsWord && slices.ContainsFunc(r.Inner, exists)
}

// climbsTooFar reports whether a link that leads nowhere is, without its steps up, a file's path from the top of the repository.
// A lone name such as README.md may well be in the folder above the repository too.
func (r Route) climbsTooFar() bool {
	return r.Form == mention.AsLink && strings.Contains(r.tail(), "/") && r.Doc.Now.IsFile(r.tail())
}

// listsFiles reports whether the slash in a route means "or", as in CLAUDE.md/GEMINI.md.
func (r Route) listsFiles() bool {
	first := path.Dir(r.Name)
	return !r.IsAddress() && mention.HasExtension(first) && slices.ContainsFunc(r.Doc.Now.Ending(first), r.Doc.Now.IsFile)
}
