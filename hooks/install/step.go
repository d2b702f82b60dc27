package install

import (
	"cmp"
	"fmt"

	"ctxjournal/internal/files"
)

// Step is one change to a clone. Steps that make one change together share a summary.
type Step struct {
	Summary string   // in the imperative; "" for bookkeeping
	Changes []string // the absolute paths of the files that Do may change
	Do      func() error
}

// step returns a list of one step, which may change the given files.
func step(summary string, do func() error, changes ...string) []Step {
	return []Step{{Summary: summary, Changes: changes, Do: do}}
}

// Perform makes the steps in order. If one fails, it puts back every file that they changed.
func Perform(steps []Step) error {
	var backup files.Backup
	for _, step := range steps {
		// A file that cannot be read stops the step too, whose new content was not built on what it holds.
		err := backup.Add(step.Changes...)
		if err == nil {
			err = step.Do()
		}
		if err == nil {
			continue
		}
		err = fmt.Errorf("cannot %s: %w", cmp.Or(step.Summary, "finish"), err)
		if stuck := backup.Restore(); stuck != nil {
			return fmt.Errorf("%w\nsome changes could not be taken back: %w", err, stuck)
		}
		return fmt.Errorf("%w\nnothing was changed", err)
	}
	return nil
}
