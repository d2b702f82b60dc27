package policy

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// otherProjectExceptions are for text that may be about some other project's files.
var otherProjectExceptions = []Exception{
	{
		ID:     "template",
		Why:    "A file under `templates`, `scaffold` or the like describes a project that is yet to be made, so only a move within the template is reported.",
		Effect: Silence,
		Rules: []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing, report.RouteUntracked,
			report.AnchorMissing, report.LineMissing, report.CommandMissing, report.ScopeEmpty, report.DirectoryRoute},
		Applies: func(c *Candidate) bool {
			movedWithin := c.Rule == report.RouteMoved && snapshot.IsUnder(c.Doc.Template, c.Reading.Base+"/")
			return c.Doc.Template != "" && !movedWithin
		},
	},
	{
		ID:      "installed-template",
		Why:     "A template has a copy of this file, so its folders are those of the projects that are made from the template.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			namesPlace := c.IsFolder() || c.Pattern
			return namesPlace && !c.LivesOn() && isInstalledCopy(c.Doc)
		},
	},
	{
		ID:      "shipped",
		Why:     "A file directly in `assets` or `resources` is shipped to other projects, so only its `../` paths and changes within its folder are reported.",
		Effect:  Silence,
		Rules:   anyBrokenPath,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return isShipped(c.Doc) && (!c.Proven || !c.isTiedToDocument()) },
	},
	{
		ID:      "copied",
		Why:     "The instructions in this subfolder seem copied from another project: 30 or more of their paths were never here, and fewer were.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMissing, report.RouteUntracked, report.AnchorMissing, report.LineMissing, report.CommandMissing, report.ScopeEmpty},
		Applies: func(c *Candidate) bool { return c.Doc.Copied && (c.Rule != report.ScopeEmpty || !c.Proven) },
	},
	{
		ID:      "copied-deleted",
		Why:     "These instructions seem copied from another project, so they may match a deleted path elsewhere in this one by chance.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return c.mayMatchByChance() && !c.LivesOn() },
	},
	{
		ID:      "copied-sample",
		Why:     "These instructions seem copied from another project, so their sample code is about that project.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		Applies: func(c *Candidate) bool { return c.mayMatchByChance() && c.Form == mention.AsSample },
	},
	{
		ID:      "copied-moved",
		Why:     "These instructions seem copied from another project, so they may match a moved path elsewhere in this one by chance.",
		Effect:  WithholdFix,
		Rules:   movedOrDeleted,
		Applies: (*Candidate).mayMatchByChance,
	},
	{
		ID:      "users-file",
		Why:     "The text says that the project's users create the path, as in \"users add `shop.toml`\", so it need not be here.",
		Effect:  Silence,
		Rules:   anyBrokenPath,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.words().sayUsersHaveIt() || !c.LivesOn() && c.isSaidAnywhere(isUsers, c.Path)
		},
	},
	{
		ID:      "other-repository",
		Why:     "The heading, or the words right after the path, say that this code is in a separate repository.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteDeleted, report.RouteMissing, report.NameGone},
		NoLinks: true,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.words().tellOfOtherRepository() },
	},
	{
		ID:      "scoped-package",
		Why:     "It looks like an import or a folder, as `@shop/core` does, but is the name of a package here.",
		Effect:  Silence,
		Rules:   anyBrokenPath,
		Applies: (*Candidate).namesPackage,
	},
	{
		ID:      "url-path",
		Why:     "A path such as `/api/v1/` or `/app/main.py` may be part of a URL or a place on a server.",
		Effect:  Silence,
		Rules:   anyBrokenPath,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			wasFileHere := c.Proven && c.IsDeep() && c.HasExtension()
			return c.IsRooted() && !wasFileHere && (outsideTop().MatchString(c.Name) || c.words().tellOfServer())
		},
	},
	{
		ID:      "other-folder",
		Why:     "The command follows a `cd` to a folder that is not in the repository, or reaches for one as in `../other/run.sh`.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMissing, report.RouteUntracked, report.CommandMissing},
		Applies: func(c *Candidate) bool { return !c.Exists() && (c.RunsElsewhere() || c.reachesForSibling()) },
	},
	{
		ID:     "other-site",
		Why:    "A link such as `/language/types.md`, whose first folder is not here, was copied from a web site.",
		Effect: Silence,
		Rules:  missing,
		Applies: func(c *Candidate) bool {
			fromTop := c.Form == mention.AsLink && c.IsRooted() && c.IsDeep()
			return fromTop && c.Likeness == resolve.Unlike && !slices.ContainsFunc(c.Readings, c.StartsRight)
		},
	},
}

// outsideTop is a first folder that web servers and machines have, whatever the repository does.
var outsideTop = text.Pattern(`^(?:api|v\d+|static|assets|images|admin|app|bin|data|dev|etc|home|lib|opt|tmp|usr|var|workspace)(?:/|$)`)

// LimitOn says why only some of a document's routes are checked, or gives "".
func LimitOn(d *resolve.Document) string {
	switch {
	case d.Template != "":
		return "checked only for moves within its template"
	case isShipped(d):
		return "checked only for links and its own folder, as a file that is shipped to other projects"
	case d.Copied:
		return "checked only for what git shows to have moved or gone, since most of its paths were never in this repository"
	}
	return ""
}

func isShipped(d *resolve.Document) bool {
	return slices.Contains([]string{"assets", "resources"}, path.Base(d.ScopeDir()))
}

func isInstalledCopy(d *resolve.Document) bool {
	return strings.Contains(d.Name, "/") && slices.ContainsFunc(d.Now.Ending(d.Name), func(twin string) bool { return resolve.TemplateOf(twin) != "" })
}

// isTiedToDocument reports whether a proven route says where it starts, or lies in the folder that its document describes.
func (c *Candidate) isTiedToDocument() bool { return c.IsRelative() || c.Doc.Describes(c.Reading.Path) }

// mayMatchByChance reports whether a proven route is in a copied document, and nothing ties it to this repository.
func (c *Candidate) mayMatchByChance() bool {
	return c.Doc.Copied && (c.Guessed || !c.isTiedToDocument())
}

// reachesForSibling reports whether a command's path leads up into a folder that the repository lacks, as another checkout is.
func (c *Candidate) reachesForSibling() bool {
	below, leadsUp := strings.CutPrefix(c.Name, "../")
	folder, _, isInFolder := strings.Cut(below, "/")
	isInCommand := c.Passage.Code && c.Likeness == resolve.Unlike
	return isInCommand && leadsUp && isInFolder && folder != ".." && len(c.Doc.Now.Ending(folder)) == 0
}

// namesPackage reports whether a route, with its @, is in the package.json of a folder that has its last part for a name.
func (c *Candidate) namesPackage() bool {
	name, isScoped := strings.CutPrefix(c.Path, "@")
	if !isScoped && !strings.HasSuffix(c.Doc.Content[:c.Start], "@") {
		return false
	}
	return slices.ContainsFunc(c.Doc.Now.Ending(path.Base(c.Name)+"/package.json"), func(manifest string) bool {
		content, _ := c.Doc.Now.Text(manifest)
		return strings.Contains(content, `"@`+name+`"`)
	})
}
