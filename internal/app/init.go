package app

import (
	"slices"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
)

// InitOptions says how to set a repository or a fresh clone up.
type InitOptions struct {
	Program   string         // the absolute path that the hooks will run
	Folders   []string       // of the packages that get a page of their own, as the user named them
	Hooks     install.Method // "" is the method last asked for
	Pointer   bool           // name the memory file in the context files, but do not import it
	CloneOnly bool           // install the hooks and the driver, and write nothing that is committed
	DryRun    bool

	AgentHooks []string // the names of the agents that get `recall --hook`, or AgentsInUse
	MCP        []string // the names of the agents that get `ctxjournal mcp`
	ClaudeHook bool     // give Claude Code the hook for its file tools

	GitHub        bool   // add the workflow, and make the Action the writer
	NoGitHub      bool   // the user has declined that, so it is not recommended
	Action        string // where the Action is published, if the user says so: OWNER/REPO@REF
	DefaultAction string // where this version of it is published, or ""
}

// InitResult is what init did, or on a dry run would do.
type InitResult struct {
	SetupChanges
	FileNotes  []string       // what the user should know of the committed files
	CloneNotes []string       // and of this clone's hooks
	Problems   []install.Part // what git will not run, even now
	NextSteps  []NextStep
	IsFirst    bool // the repository had no journal before
}

// initRun is one call of Init.
type initRun struct {
	*Workspace
	InitOptions
	plan       install.Plan
	folders    []string // the options' Folders, from the top
	adopted    bool     // the repository has committed a journal
	freshClone bool     // it is adopted, and init has not run in this clone: draft only what an option asks for
}

// Init creates and stages the journal's files, tells the agents about them, and installs the hooks and the merge driver.
// It does all of that or nothing.
func (w *Workspace) Init(o InitOptions) (*InitResult, error) {
	if err := w.lockUnless(o.DryRun); err != nil {
		return nil, err
	}
	r, err := w.planInit(o)
	if err != nil {
		return nil, err
	}
	changes, notes, err := r.planChanges()
	if err != nil {
		return nil, err
	}
	var edits []files.Edit
	var steps []install.Step
	for _, c := range changes {
		edits = append(edits, c.Edit)
		steps = append(steps, w.editStep(c.summary(), c.Edit))
	}
	personal, err := w.personalHookSteps(edits)
	if err != nil {
		return nil, err
	}
	steps = slices.Concat(steps, personal, r.plan.Steps(), r.stagingSteps(changes))
	next, err := r.nextSteps()
	if err != nil {
		return nil, err
	}
	isFirst := !r.adopted && !o.CloneOnly && w.lacksJournal()
	made, err := w.performUnless(o.DryRun, steps, edits)
	if err != nil {
		return nil, err
	}
	result := &InitResult{SetupChanges: made, FileNotes: notes, CloneNotes: r.plan.Notes(), NextSteps: next, IsFirst: isFirst}
	if o.DryRun {
		return result, nil
	}
	if isFirst {
		result.CloneNotes = append(result.CloneNotes, w.pathNotes(o.Program)...)
	}
	_, parts, err := w.inspectHooks()
	result.Problems = install.Problems(parts)
	return result, err
}

func (w *Workspace) planInit(o InitOptions) (*initRun, error) {
	clone, err := install.Survey(w.Repo, w.Config)
	if err != nil {
		return nil, err
	}
	adopted, err := w.Repo.Has("HEAD:" + w.Config.Log)
	if err != nil {
		return nil, err
	}
	folders, err := w.packageFolders(o.Folders)
	if err != nil {
		return nil, err
	}
	plan, err := clone.Plan(o.Program, o.Hooks)
	return &initRun{Workspace: w, InitOptions: o, plan: plan, folders: folders, adopted: adopted, freshClone: adopted && !clone.Installed()}, err
}

// draftFiles drafts all that init writes and stages, and returns lines for the user. It may run twice,
// the second time on the staged version of the files, so each part must change nothing but the draft.
func (r *initRun) draftFiles(draft *files.Draft) (notes []string, err error) {
	if r.CloneOnly {
		return nil, nil
	}
	parts := []func(*files.Draft) ([]string, error){r.draftJournal, r.draftWiring, r.draftPackages, r.draftGitHub, r.draftAgentHooks, r.draftMCP, r.draftLateWiring, r.draftPackageWiring, r.suggestKeys}
	for _, part := range parts {
		more, err := part(draft)
		if err != nil {
			return nil, err
		}
		notes = append(notes, more...)
	}
	return notes, r.plan.DraftCommitted(draft)
}
