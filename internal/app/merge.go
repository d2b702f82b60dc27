package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/page"
)

// defaultMarkerSize is the length of git's conflict markers.
const defaultMarkerSize = 7

// PackageKind is the kind of a file that is named as a package's page is, and may be one.
const PackageKind = "package"

// MergeOptions is what git gives a merge driver.
type MergeOptions struct {
	Kind               string // "page", "log", "archive" or PackageKind
	Path               string // of the file in the work tree; "" is the one that the settings name for the kind
	Base, Ours, Theirs string // files; the result replaces Ours
	// MarkerSize is the length of a conflict marker. With 0 none is written, and both sides' lines stay:
	// a driver command that gives no size runs a union merge after any failure, and git would commit the markers.
	MarkerSize int
}

// MergeResult says how a merge ended.
type MergeResult struct {
	Conflict bool
	Note     string // for the user, or ""
}

// Merge merges two versions of one of the journal's files, as git's merge driver. It needs no work tree.
func Merge(ctx context.Context, env Env, o MergeOptions) (result MergeResult, err error) {
	defer reportCancellation(ctx, &err)
	kind := merge.FileKind(o.Kind)
	if o.Kind == PackageKind {
		kind = merge.PageFile
	}
	sides, err := readSides(kind, env.absolute(o.Base), env.absolute(o.Ours), env.absolute(o.Theirs))
	if err != nil {
		return result, err
	}
	filter, err := openMergeFilter(ctx, env, kind, o.Path)
	defer filter.close()
	if err != nil {
		return result, err
	}
	if err := filter.smudge(sides); err != nil {
		return filterConflict(err), nil
	}
	if o.Kind == PackageKind && page.IDIn(sides[1]) == "" {
		kind = merge.TextFile
	}
	merger := git.FileMerger{Context: ctx, Dir: env.folder(), Env: env.Vars, MarkerSize: cmp.Or(o.MarkerSize, defaultMarkerSize)}
	merged, clean, err := kind.MergeOrConflict(sides[0], sides[1], sides[2], merger.Merge)
	if err != nil {
		return result, err
	}
	result.Conflict = !clean
	if result.Conflict && o.MarkerSize == 0 {
		merged = kind.Merge(sides[0], sides[1], sides[2])
		result = MergeResult{Note: "both sides changed the same lines of the journal's " + o.Kind +
			", and both changes were kept: check them. Run `ctxjournal init` so that git stops on such a conflict"}
	}
	if merged, err = filter.clean(merged); err != nil {
		return filterConflict(err), nil
	}
	if err := ctx.Err(); err != nil {
		return result, err
	}
	return result, files.WriteFile(env.absolute(o.Ours), merged, 0o666)
}

// filterConflict ends a merge whose filter failed. It is a conflict, since a merge of stored forms would be no file at all.
func filterConflict(err error) MergeResult { return MergeResult{Conflict: true, Note: err.Error()} }

// readSides reads the files of a merge, and refuses one that is too large for its kind.
func readSides(kind merge.FileKind, names ...string) ([]string, error) {
	limit := int64(files.MaxSize)
	if kind == merge.PageFile {
		limit = page.MaxSize
	}
	var sides []string
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && info.Size() > limit {
			return nil, fmt.Errorf("%w, so git merges it line by line", files.TooLarge("the journal's "+string(kind), limit))
		}
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sides = append(sides, string(content))
	}
	return sides, nil
}

// mergeFilter converts between the stored form, which git gives a merge driver and takes from it, and the text.
type mergeFilter struct {
	repo *git.Repo // nil where there is no work tree, and so no filter
	path string
}

// openMergeFilter finds the journal's file of a kind, unless git has named it. Git runs a driver at the top of the work tree, as it does a hook.
// The caller closes the result.
func openMergeFilter(ctx context.Context, env Env, kind merge.FileKind, file string) (mergeFilter, error) {
	repo, err := git.OpenForHook(ctx, env.folder(), env.Vars)
	if errors.Is(err, git.ErrNoRepository) {
		return mergeFilter{}, nil
	} else if err != nil {
		return mergeFilter{}, err
	}
	cfg, err := config.Load(repo.WorkTree())
	if err != nil { // a mistake in the settings, which every other command reports, must not stop a merge
		cfg = config.Default()
	}
	paths := map[merge.FileKind]string{merge.PageFile: cfg.Memory, merge.LogFile: cfg.Log, merge.ArchiveFile: cfg.Archive()}
	path, err := repo.WorkTree().Resolve(cmp.Or(file, paths[kind]))
	return mergeFilter{repo, path}, err
}

// smudge replaces each side's stored form by its text.
func (f mergeFilter) smudge(sides []string) (err error) {
	if f.repo == nil {
		return nil
	}
	for i, stored := range sides {
		if sides[i], err = f.repo.Smudge(f.path, stored); err != nil {
			return err
		}
	}
	return nil
}

func (f mergeFilter) clean(merged string) (string, error) {
	if f.repo == nil {
		return merged, nil
	}
	return f.repo.Clean(f.path, merged)
}

func (f mergeFilter) close() {
	if f.repo != nil {
		f.repo.Close()
	}
}
