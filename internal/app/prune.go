package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// PruneOptions names a memory file and its budget.
type PruneOptions struct {
	File               string // in any repository or none; "" is the memory file of the one at hand
	MaxLines, MaxBytes int    // 0 follows the settings
	Check              bool   // only measure
	DryRun             bool
}

// PruneResult is the size of a memory file, and what left it or lies past its limit.
type PruneResult struct {
	File     string `json:"file"`
	Lines    int    `json:"lines"`
	Bytes    int    `json:"bytes"`
	MaxLines int    `json:"maxLines"`
	MaxBytes int    `json:"maxBytes"`
	Over     bool   `json:"over"`
	Moved    []Unit `json:"moved"`
	Past     []Unit `json:"past"` // with Check

	Folded  int      `json:"folded,omitempty"` // how many entries moved from their day to their year
	Folding []string `json:"-"`                // the same, as a message

	Expired []Entry  `json:"expired,omitempty"` // left the page because their time was over
	Expiry  []string `json:"-"`                 // the same, as messages

	Edits     []files.Edit `json:"-"`
	Summary   string       `json:"-"` // how many units went where
	FirstPast int          `json:"-"` // with Check, the first line that does not fit whole

	// OnlyProtectedLeft means that all that may leave has left, and the file is still over budget.
	OnlyProtectedLeft bool `json:"-"`
}

// Unit is a part of a memory file that is pruned whole: an entry, a bullet or a section.
type Unit struct {
	ID     string `json:"id,omitempty"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Date   string `json:"date,omitempty"`
	Reason string `json:"reason,omitempty"`
	To     string `json:"to,omitempty"`

	Label string `json:"-"` // how a message names it
}

// Prune brings a memory file under budget.
func Prune(ctx context.Context, env Env, o PruneOptions) (result *PruneResult, err error) {
	defer reportCancellation(ctx, &err)
	w, file, err := openToPrune(ctx, env, o.File)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if err := w.lockUnless(o.DryRun || o.Check); err != nil {
		return nil, err
	}
	w.Config.MaxLines = cmp.Or(o.MaxLines, w.Config.MaxLines)
	w.Config.MaxBytes = cmp.Or(o.MaxBytes, w.Config.MaxBytes)
	if _, err := w.tree.ReadUpTo(file, page.MaxSize); errors.Is(err, fs.ErrNotExist) {
		return nil, noFileToPrune(cmp.Or(o.File, file))
	} else if err != nil {
		return nil, err
	}
	tx, err := w.beginOn(file)
	if err != nil {
		return nil, err
	}
	if o.Check {
		overflow := tx.Journal().Overflow()
		result = w.newPruneResult(file, overflow.Size)
		result.FirstPast = overflow.Line
		for _, m := range overflow.Units {
			result.Past = append(result.Past, Unit{Line: m.Line, Text: m.Text, Label: m.String()})
		}
		return result, nil
	}
	tx.ExpireBy(w.today())
	pruned, err := tx.Finish(w.today(), prune.Job.All)
	if err != nil {
		return nil, err
	}
	result = w.newPruneResult(file, pruned.Size)
	result.Edits, result.Summary, result.OnlyProtectedLeft = pruned.Edits, pruned.Lead(file), pruned.Over
	result.Folded, result.Folding = pruned.Folded, pruned.ReportFolding(file)
	result.Expiry = pruned.ReportExpiry()
	for _, e := range slices.Concat(pruned.Expired(), pruned.Unlisted) {
		result.Expired = append(result.Expired, newEntry(e))
	}
	for _, m := range pruned.Moved {
		result.Moved = append(result.Moved, Unit{ID: m.ID, Line: m.Line, Text: m.Text, Date: m.Day, Reason: m.Why(), To: m.To, Label: m.String()})
	}
	return result, w.writeUnless(o.DryRun, pruned.Edits)
}

func (w *Workspace) newPruneResult(file string, size page.Size) *PruneResult {
	limit := page.Budget(w.Config.Location)
	return &PruneResult{
		File: file, Lines: size.Lines, Bytes: size.Bytes, MaxLines: limit.Lines, MaxBytes: limit.Bytes,
		Over: !size.Fits(limit), Moved: []Unit{}, Past: []Unit{},
	}
}

func noFileToPrune(name string) error {
	return fmt.Errorf("there is no %s; name the file to prune", name)
}

// openToPrune opens the repository that holds the named file, or else its folder. It returns the file's path there.
func openToPrune(ctx context.Context, env Env, name string) (w *Workspace, file string, err error) {
	if name != "" {
		env.Dir, err = filepath.EvalSymlinks(filepath.Dir(env.absolute(name)))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, "", noFileToPrune(name)
		} else if err != nil {
			return nil, "", err
		}
		name = filepath.Base(name)
	}
	w, err = Open(ctx, env)
	switch {
	case errors.Is(err, git.ErrNoRepository):
		location := env.absolute(cmp.Or(name, config.Default().Memory))
		location = cmp.Or(env.realPath(location), location)
		return openFolder(ctx, env, filepath.Dir(location)), filepath.Base(location), nil
	case err != nil:
		return nil, "", err
	case name == "":
		return w, w.Config.Memory, nil
	}
	file, inside := w.pathOf(name)
	if !inside {
		w.Close()
		return nil, "", fmt.Errorf("%s is outside the work tree", name)
	}
	return w, file, nil
}

// openFolder makes a workspace with no repository. Its lock stays out of the folder, which an agent may read whole.
func openFolder(ctx context.Context, env Env, folder string) *Workspace {
	lockDir := filepath.Join(env.TempDir, "ctxjournal-"+strconv.Itoa(os.Getuid()))
	return &Workspace{Config: config.Default(), ctx: ctx, env: env, tree: files.Tree(folder), lockDir: lockDir}
}

// beginOn starts a transaction on the repository's own memory file with its log, and any other file on its own.
func (w *Workspace) beginOn(file string) (*journal.Transaction, error) {
	resolved, _ := w.tree.Resolve(file) // it has been read
	is := func(journalFile string) bool {
		other, err := w.tree.Resolve(journalFile)
		return w.Repo != nil && err == nil && other == resolved
	}
	if is(w.Config.Log) || is(w.Config.Archive()) {
		return nil, fmt.Errorf("%s is where pruned text goes, and has no budget; prune %s", file, w.Config.Memory)
	}
	if is(w.Config.Memory) {
		return w.begin()
	}
	alone := w.Config
	alone.Memory, alone.Log = file, ""
	return journal.Begin(w.tree, alone, w.Repo)
}
