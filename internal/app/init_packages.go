package app

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/prune"
)

// packagesShown is how many packages init names before it counts the rest.
const packagesShown = 5

// packageFolders turns the folders that the user named into paths from the top of the work tree.
// It leaves out the top itself, and refuses a folder that can have no page.
func (w *Workspace) packageFolders(names []string) (folders []string, err error) {
	for _, name := range names {
		if info, err := os.Stat(w.env.absolute(name)); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder; name the folder of a package", name)
		}
		folder, inside := w.onDisk().PathOf(w.env.realPath(name))
		switch {
		case inside && folder == ".":
			continue
		case !inside || !files.Inside(folder):
			return nil, fmt.Errorf("%s is outside the work tree; to set another repository up, run `ctxjournal -C %s init`", name, text.ShellWord(name))
		case text.Clean(folder) != folder:
			return nil, fmt.Errorf("the log cannot hold the name %q; rename that folder", folder)
		}
		if err := w.checkPackagePage(folder); err != nil {
			return nil, err
		}
		folders = append(folders, folder)
	}
	slices.Sort(folders)
	return slices.Compact(folders), nil
}

// checkPackagePage refuses a page that a commit of this repository could not hold.
func (w *Workspace) checkPackagePage(folder string) error {
	for dir := folder; dir != "."; dir = path.Dir(dir) {
		if files.OnDisk(filepath.Join(w.Repo.Root, dir, ".git")) {
			return fmt.Errorf("%s is a repository of its own; run `ctxjournal init` in it", dir)
		}
	}
	file := w.Config.In(folder).Memory
	resolved, err := w.tree.Resolve(file)
	if err != nil {
		return err
	}
	top, _ := w.tree.Resolve(w.Config.Memory) // draftJournal reports a failure
	status, err := w.Repo.IndexStatus(file)
	switch twin := files.OtherCase(w.tree, file); {
	case file == top:
		return fmt.Errorf("%s is the memory of the whole repository already", file)
	case resolved != file:
		return fmt.Errorf("%s is a symlink; put a file in its place, or delete it", file)
	case twin != "":
		return fmt.Errorf("%s differs from %s only in letter case, so macOS and Windows cannot hold both; rename it", twin, file)
	case status == git.PathIgnored:
		return fmt.Errorf("git ignores %s, so no entry could land there", file)
	case status == git.PathUntracked && files.OnDisk(filepath.Join(w.Repo.Root, file)):
		return fmt.Errorf("%s is not tracked; to make it the package's page, first run `%s`", file, w.atTop("git add "+text.ShellWord(file)))
	}
	return err
}

// draftPackages gives each folder that the user named a page.
func (r *initRun) draftPackages(draft *files.Draft) (notes []string, err error) {
	if len(r.folders) == 0 {
		return nil, nil
	}
	if err := r.checkJournalFiles(); err != nil {
		return nil, err
	}
	tx, err := journal.Begin(draft, r.Config, r.Repo)
	if err != nil {
		return nil, err
	}
	for _, folder := range slices.Backward(r.folders) { // an inner one first, so that no entry moves twice
		if err := tx.AddPage(folder, r.today()); err != nil {
			return nil, err
		}
	}
	result, err := tx.Finish(r.today(), prune.Job.Nothing)
	if err != nil {
		return nil, err
	}
	for _, folder := range r.folders {
		if err := r.plan.DraftPackageAttributes(draft, folder); err != nil {
			return nil, err
		}
	}
	return text.Shortened(result.Notes, packagesShown), draft.Apply(result.Edits)
}

// draftPackageWiring tells the agents in use about each package's page, or in a fresh clone only about those that the user named.
func (r *initRun) draftPackageWiring(draft *files.Draft) (notes []string, err error) {
	if has, err := journal.HasPackagePages(draft, r.Config.Location); !has {
		return nil, err
	}
	j, err := journal.Open(draft, r.Config.Location, r.Repo)
	if err != nil {
		return nil, nil //nolint:nilerr // a journal that cannot be read must not keep the hooks from being installed
	}
	var warnings []string
	wired := map[string][]string{} // the folders, by how their agents get the page
	for _, p := range j.PackagePages() {
		isWanted := !r.freshClone || slices.Contains(r.folders, p.Folder)
		if !isWanted || p.Problem != nil || p.OnlyInGit {
			continue
		}
		cfg := r.Config
		cfg.Location = p.Location
		wiring, err := agents.WirePackage(draft, cfg, r.Pointer)
		if err != nil {
			return nil, err
		}
		if len(wiring.Files) > 0 {
			how := describePackageWiring(wiring)
			wired[how] = append(wired[how], cfg.Folder)
		}
		warnings = append(warnings, wiring.Warnings...)
	}
	for _, how := range slices.Sorted(maps.Keys(wired)) {
		folders := wired[how]
		pageName := path.Base(r.Config.In(folders[0]).Memory)
		notes = append(notes, fmt.Sprintf("Commits inside %s write to their own folder's %s.%s", text.ListUpTo(folders, packagesShown), pageName, how))
	}
	return append(notes, warnings...), nil
}

// describePackageWiring says how each agent gets a package's page, in sentences that each start with a space.
func describePackageWiring(wiring agents.Wiring) (note string) {
	titles := map[agents.Delivery][]string{}
	for _, wired := range wiring.Agents {
		titles[wired.How] = append(titles[wired.How], wired.Agent.Title)
	}
	for _, group := range []struct {
		how    agents.Delivery
		format string
	}{
		{agents.Loaded, " %s will load it only there."},
		{agents.PointedTo, " %s will be told to read it there."},
		{agents.NotGiven, " %s cannot be given a file for one folder."},
	} {
		if len(titles[group.how]) > 0 {
			note += fmt.Sprintf(group.format, text.List(titles[group.how]))
		}
	}
	return note
}
