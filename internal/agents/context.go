package agents

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// When says at what point a file reaches the model.
type When string

// The two times.
const (
	AtStart  When = "start"
	OnDemand When = "on-demand"
)

// Via is why a file loads: one of these words, or the path of the file that imports or lists it.
type Via string

// The reasons that are not a file.
const (
	ViaManaged Via = "managed"
	ViaUser    Via = "user"
	ViaParent  Via = "parent"
	ViaProject Via = "project"
	ViaLocal   Via = "local"
	ViaNotes   Via = "auto-memory"
	ViaRule    Via = "rule"
	ViaNested  Via = "nested"
	ViaSkill   Via = "skill"
	ViaHook    Via = "hook"
)

// Context is what one agent loads when started in one folder.
type Context struct {
	Agent *Agent
	Dir   string
	Files []*File // in load order, those that load at the start first
	Skips []Skip

	ChainBytes  int // the agent's limit on the project's files together, with its settings applied; 0 is none
	ChainUsed   int // their bytes before any cut
	SkillTokens int // the skills' names and descriptions, which are listed at the start
}

// File is one file as an agent gets it.
type File struct {
	Path string // from the top of the work tree, so "../" leads one that is outside
	Real string // Path with its symlinks followed
	When When
	Via  Via
	Note string
	Text string
	Size
	Cut     *Cut
	Imports []*File

	Unopened bool // it is outside the repository, and the repository named it

	body     int           // where the text starts in the file, after any front matter
	at       markdown.Span // the @path in the importing file
	failed   []replacement // what the agent puts in the place of the imports that do not load
	withheld bool
	isUsers  bool // the user or an administrator wrote it, or the file whose imports led to it
}

// replacement is the text that an agent puts in the place of an @path.
type replacement struct {
	at   markdown.Span
	text string
}

// Withhold puts a reason in the place of the file's text. Its size and its imports stay.
func (f *File) Withhold(reason string) { f.Text, f.withheld = "["+reason+"]", true }

// Cut is where an agent stops reading a file.
type Cut struct {
	Line      int    `json:"line"` // the first that is not whole
	LostBytes int    `json:"lostBytes"`
	Limit     string `json:"limit"`

	offset int
}

// Fault is why something does not load, or is wrong with it.
type Fault string

// The faults.
const (
	Missing    Fault = "missing"
	Cycle      Fault = "import-cycle"
	TooDeep    Fault = "import-depth"
	Shadowed   Fault = "shadowed"
	Refused    Fault = "refused" // the agent takes no import from outside the project
	Unapproved Fault = "unapproved"
	Repeated   Fault = "repeated" // an earlier file has the same text
	Excluded   Fault = "excluded"
	Malformed  Fault = "malformed"
	Misnamed   Fault = "misnamed"
	Misplaced  Fault = "misplaced" // a skill is not where the agent looks
	Unreadable Fault = "unreadable"
	TooLarge   Fault = "too-large"
)

// Skip is a file that an agent might be expected to load, and does not.
type Skip struct {
	Path   string `json:"path"`
	Fault  Fault  `json:"fault"`
	Reason string `json:"reason"`
	By     string `json:"by,omitempty"`   // the file that imports, lists or hides it
	Line   int    `json:"line,omitempty"` // of the import
	Wanted string `json:"-"`              // the name that a Misnamed file should have

	IsRepeated bool `json:"-"` // the file that hides it has all of its text, so nothing is lost

	at    markdown.Span
	cycle []string
}

// Outside reports whether a path of a Context leaves the work tree.
func Outside(name string) bool {
	return name == ".." || text.HasPrefix(name, "../", "~/") || isAbsolute(name)
}

// All yields each file in load order, followed by what it imports.
func (c *Context) All() iter.Seq[*File] {
	return func(yield func(*File) bool) { walkFiles(c.Files, yield) }
}

func walkFiles(files []*File, yield func(*File) bool) bool {
	for _, file := range files {
		if !yield(file) || !walkFiles(file.Imports, yield) {
			return false
		}
	}
	return true
}

// AddFromHook adds the text that a hook in a settings file gives at the start, after the files that load then.
func (c *Context) AddFromHook(settings, given string) {
	file := &File{Path: settings, Real: settings, When: AtStart, Via: ViaHook, Note: "the text that it gives", Text: given, Size: Measure(given)}
	later := slices.IndexFunc(c.Files, func(other *File) bool { return other.When != AtStart })
	if later < 0 {
		later = len(c.Files)
	}
	c.Files = slices.Insert(c.Files, later, file)
}

// Total adds up the files that load at one time, and counts them.
func (c *Context) Total(when When) (total Size, count int) {
	for file := range c.All() {
		if file.When == when {
			total, count = total.plus(file.Size), count+1
		}
	}
	return total, count
}

// Assemble returns a file's text, with its imports in it if the agent puts them there. It returns the other imports.
func (c *Context) Assemble(file *File) (assembled string, following []*File) {
	if c.Agent.imports.placed == afterTheFile || file.withheld {
		return file.Text, file.Imports
	}
	replacements := slices.Clone(file.failed)
	for _, imported := range file.Imports {
		inner, more := c.Assemble(imported)
		following = append(following, more...)
		written := file.Text[imported.at.Start+1 : imported.at.End]
		if c.Agent.imports.placed == overThePath {
			inner = "<!-- Imported from: " + written + " -->\n" + inner + "\n<!-- End of import from: " + written + " -->"
		} else {
			inner = "@" + written + "\n\n" + strings.TrimSpace(inner) + "\n"
		}
		replacements = append(replacements, replacement{imported.at, inner})
	}
	slices.SortFunc(replacements, func(a, b replacement) int { return a.at.Start - b.at.Start })
	var out strings.Builder
	done := 0
	for _, r := range replacements {
		out.WriteString(file.Text[done:r.at.Start] + r.text)
		done = r.at.End
	}
	return out.String() + file.Text[done:], following
}

// Delivery is how the memory file reaches an agent.
type Delivery string

// The ways.
const (
	Loaded    Delivery = "loaded"  // it is in the context from the start
	PointedTo Delivery = "pointer" // a file that is there from the start names it
	NotGiven  Delivery = "none"
)

// Memory says how a context holds the memory file of that name, and through which file.
func (m *Model) Memory(c *Context, name string) (how Delivery, through string) {
	resolved := m.read(name).resolved
	for file := range c.All() {
		isCutAway := file.Cut != nil && file.Bytes == 0
		surelyLoads := file.When == AtStart && !isCutAway
		if surelyLoads && file.Real == resolved {
			return Loaded, string(file.Via)
		}
	}
	if file := c.firstThatNames(name, func(string) bool { return true }); file != nil && !c.Agent.wiring.needsReadList {
		return PointedTo, file.Path
	}
	return NotGiven, ""
}

// firstThatNames returns the first of the repository's files at the start that names a path, and whose text passes a further test.
func (c *Context) firstThatNames(name string, also func(content string) bool) *File {
	var mention *regexp.Regexp
	for file := range c.All() {
		isOwnAtStart := file.When == AtStart && !Outside(file.Real)
		if !isOwnAtStart || !strings.Contains(file.Text, path.Base(name)) || !also(file.Text) {
			continue
		}
		if mention == nil {
			mention = regexp.MustCompile(`(?:^|[^\w/.-])(?:\.\.?/)*` + regexp.QuoteMeta(name) + `\b`)
		}
		isBeside := path.Dir(name) != "." && path.Dir(name) == path.Dir(file.Real)
		if mention.MatchString(file.Text) || isBeside && strings.Contains(file.Text, "("+path.Base(name)+")") {
			return file
		}
	}
	return nil
}
