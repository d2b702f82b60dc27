package check

import (
	"maps"
	"slices"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/rule"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// changeBudget is how many bytes of older files are read for the names that one change took out, as with --base.
const changeBudget = 32 << 20

// findLostNames finds the names in the documents that have left the code. It searches today's files while history is read,
// and older ones in the background. The function that it returns waits for that.
func findLostNames(search *codename.Search, project *rule.Project, history func() *evidence.History) func() map[string]codename.Loss {
	names := evidence.NamesIn(project.Documents)
	if project.Explain {
		project.MissingNames = search.Missing(names)
	}
	if project.Base != nil { // there is less history to read than code, and it may have to be downloaded
		search.Budget, search.Base = changeBudget, project.Base.Commit
		losses := search.Losses(history().UsesOf(names, project.Documents), history().Steps())
		return func() map[string]codename.Loss { return losses }
	}
	names, search.Budget = search.Narrow(names), codename.QuickBudget
	uses, steps := history().UsesOf(names, project.Documents), history().Steps()
	return inBackground(func() map[string]codename.Loss { return search.Losses(uses, steps) })
}

// dropsNamedCode reports whether a patch takes out a name that a context file above the changed file has. It starts no process.
func dropsNamedCode(repo *git.Repo, settings *config.Config, patch []git.ChangedLine) bool {
	byFile := codename.Dropped(patch)
	if len(byFile) == 0 {
		return false
	}
	dropped := slices.Concat(slices.Collect(maps.Values(byFile))...)
	for _, name := range append(snapshot.ContextFilesAbove(repo.Root, slices.Collect(maps.Keys(byFile))), settings.Memory) {
		content, _ := files.Tree(repo.Root).ReadUpTo(name, agents.MaxFileSize) // what cannot be read names nothing
		if codename.Names(content, dropped) {
			return true
		}
	}
	return false
}
