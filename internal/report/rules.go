package report

// Rule names a kind of finding.
type Rule string

// The names of the rules. Each is described and written in internal/check/rule.
const (
	RouteMoved     Rule = "route-moved"
	RouteDeleted   Rule = "route-deleted"
	RouteMissing   Rule = "route-missing"
	RouteUntracked Rule = "route-untracked"
	AnchorMissing  Rule = "anchor-missing"
	LineMissing    Rule = "line-missing"
	CommandMissing Rule = "command-missing"
	NameGone       Rule = "name-gone"
	ScopeEmpty     Rule = "scope-empty"
	Unreadable     Rule = "unreadable"
	ImportCycle    Rule = "import-cycle"
	ImportDepth    Rule = "import-depth"
	Budget         Rule = "budget"
	Shadowed       Rule = "shadowed"
	NotLoaded      Rule = "not-loaded"
	DirectoryRoute Rule = "directory-route"
	RepeatsRevert  Rule = "repeats-revert"
)

// Description is what a code-scanning page says of a rule.
type Description struct {
	Name    Rule
	Summary string // with no full stop
	Remedy  string
}
