package pathhistory

import "ctxjournal/internal/git"

// Steps lists the steps that were read, newest first. The caller must not change their lists of changes.
func (t *Timeline) Steps() []git.Step {
	steps := make([]git.Step, len(t.steps))
	for i, s := range t.steps {
		steps[i] = s.Step
	}
	return steps
}
