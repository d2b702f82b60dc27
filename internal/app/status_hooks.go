package app

import "ctxjournal/hooks/install"

// HookStatus says whether git will run the hooks and the merge driver.
type HookStatus struct {
	WillRun bool           `json:"willRun"`
	Parts   []install.Part `json:"parts"`
}

func (w *Workspace) surveyHooks(r *StatusResult) (problems []Problem, err error) {
	clone, parts, err := w.inspectHooks()
	if err != nil {
		return nil, err
	}
	for _, p := range install.Problems(parts) {
		problems = append(problems, Problem{p.Name + ": " + p.Problem, p.Remedy})
	}
	if off, isOff := w.shellProblem(clone); isOff {
		problems = append(problems, off)
		for i, p := range parts {
			if p.IsWorkingHook() {
				parts[i].Problem, parts[i].Remedy = off.Problem, off.Remedy
			}
		}
	}
	r.Hooks = &HookStatus{WillRun: len(problems) == 0, Parts: parts}
	return problems, nil
}

// inspectHooks says, for each hook and the merge driver, whether git will run it.
func (w *Workspace) inspectHooks() (*install.Clone, []install.Part, error) {
	clone, err := install.Survey(w.Repo, w.Config)
	if err != nil {
		return nil, nil, err
	}
	parts, err := clone.Inspect()
	return clone, parts, err
}

// shellProblem says why commits made in this shell run none of the hooks, though others do.
func (w *Workspace) shellProblem(clone *install.Clone) (problem Problem, found bool) {
	if w.env.IsTurnedOff() {
		return Problem{"CTXJOURNAL=0 turns the hooks off in this shell", "unset CTXJOURNAL"}, true
	}
	const off = "this shell's environment overrides core.hooksPath, so its commits run no hooks, and their entries wait for one that does"
	return Problem{off, "ctxjournal sync"}, clone.OffInShell()
}
