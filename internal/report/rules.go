package report

// Rule names a kind of finding.
type Rule string

// The rules.
const (
	RouteMoved     Rule = "route-moved"
	RouteDeleted   Rule = "route-deleted"
	RouteMissing   Rule = "route-missing"
	RouteUntracked Rule = "route-untracked"
	AnchorMissing  Rule = "anchor-missing"
	CommandMissing Rule = "command-missing"
	ScopeEmpty     Rule = "scope-empty"
	Unreadable     Rule = "unreadable"
	ImportCycle    Rule = "import-cycle"
	ImportDepth    Rule = "import-depth"
	Budget         Rule = "budget"
	Shadowed       Rule = "shadowed"
	DirectoryRoute Rule = "directory-route"
)

// description is what a code-scanning page says of a rule.
type description struct {
	rule            Rule
	meaning, remedy string
}

func descriptions() []description {
	return []description{
		{RouteMoved, "A path in a context file has moved", "Run `" + FixCommand + "`, or write the new path."},
		{RouteDeleted, "A path in a context file was deleted", "Name what replaced it, or remove the route."},
		{RouteMissing, "A path in a context file does not exist", "Correct the path, or add the file."},
		{RouteUntracked, "A path in a context file is not in git", "Commit the file, or list it in .gitignore."},
		{AnchorMissing, "A link names a heading that its file lacks", "Link to a heading that the file has."},
		{CommandMissing, "A command names a script or target that is not defined", "Name one that is defined."},
		{ScopeEmpty, "A rule file's glob matches no file", "Correct the glob, or remove the rule file."},
		{Unreadable, "A context file cannot be read as it is", "Mend what the message names."},
		{ImportCycle, "Context files import each other", "Remove one of the imports."},
		{ImportDepth, "An import is too deep for an agent to follow", "Import the file from higher up."},
		{Budget, "A context file is larger than an agent reads", "Shorten the file; for MEMORY.md, run `ctxjournal prune`."},
		{Shadowed, "Another file keeps an agent from loading this one", "Import it from the file that is loaded."},
		{DirectoryRoute, "A route leads to a folder where a file is needed", "Name the file to read."},
	}
}
