// Package workflow writes the GitHub workflow that runs the Action.
package workflow

import (
	_ "embed"
	"fmt"
	"strings"

	"ctxjournal/internal/text"
)

// File is where `init --github` puts the workflow.
const File = ".github/workflows/ctxjournal.yml"

// PullSetting is the switch that a journal pull request needs.
const PullSetting = `"Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General`

//go:embed workflow.yml
var template string

// usesValue matches an Action in another repository, or in a folder of this one.
var usesValue = text.Pattern(`^(?:[\w.-]+/[\w./-]+@[\w./+-]+|\./[\w./-]*)$`)

var plainBranch = text.Pattern(`^\w[\w.-]*(?:/\w[\w.-]*)*$`)

// IsPlainBranch reports whether a branch's name needs no quoting in a workflow, a pattern or an address.
func IsPlainBranch(name string) bool { return plainBranch().MatchString(name) }

// Render returns a workflow that runs the Action published at source. It never guesses the default
// branch: with "", every branch starts the workflow, and its job is skipped for the others.
func Render(source, defaultBranch string) (string, error) {
	if !usesValue().MatchString(source) {
		return "", fmt.Errorf("%q is not of the form OWNER/REPO@REF", source)
	}
	if !IsPlainBranch(defaultBranch) {
		defaultBranch = "**"
	}
	return strings.NewReplacer("\r\n", "\n", "SOURCE", source, "BRANCH", defaultBranch).Replace(template), nil
}
