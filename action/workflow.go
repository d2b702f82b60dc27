package action

import (
	_ "embed"
	"fmt"
	"strings"

	"ctxjournal/internal/text"
)

// WorkflowFile is where `init --github` puts the workflow.
const WorkflowFile = ".github/workflows/ctxjournal.yml"

// PullSetting is the switch that a journal pull request needs.
const PullSetting = `"Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General`

//go:embed workflow.yml
var workflow string

// An Action in another repository, or in a folder of this one.
var usesValue = text.Pattern(`^(?:[\w.-]+/[\w./-]+@[\w./+-]+|\./[\w./-]*)$`)

// Workflow returns a workflow that runs the Action published at source. It never guesses the default
// branch: with "", every branch starts the workflow, and its job is skipped for the others.
func Workflow(source, defaultBranch string) (string, error) {
	if !usesValue().MatchString(source) {
		return "", fmt.Errorf("%q is not of the form OWNER/REPO@REF", source)
	}
	if !branchName().MatchString(defaultBranch) {
		defaultBranch = "**"
	}
	return strings.NewReplacer("\r\n", "\n", "SOURCE", source, "BRANCH", defaultBranch).Replace(workflow), nil
}
