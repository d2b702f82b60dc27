package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/action/publish"
	"ctxjournal/internal/text"
	"ctxjournal/internal/workflow"
)

// inputs are those of action.yml.
type inputs struct {
	mode       publish.Mode
	token      string
	fix        bool
	comment    bool
	sarif      string
	trustForks bool
	branch     string // of the journal pull request
	maxCalls   int
}

var refusedByGit = text.Pattern(`\.\.|\.$|\.lock(?:/|$)`)

func readInputs(r *runner) (inputs, error) {
	var faults []error
	check := func(valid bool, name, remedy string) {
		if !valid {
			faults = append(faults, fmt.Errorf("input %s is %q; %s", name, r.input(name), remedy))
		}
	}
	flag := func(name string) bool {
		value := strings.ToLower(r.input(name))
		check(value == "" || value == "true" || value == "false", name, "use true or false")
		return value == "true"
	}
	in := inputs{
		mode: cmp.Or(publish.Mode(strings.ToLower(r.input("mode"))), publish.Auto), token: r.input("token"),
		fix: flag("fix"), comment: flag("comment"), sarif: r.input("sarif"), trustForks: flag("trust-forks"),
		branch: cmp.Or(r.input("branch"), "ctxjournal/journal"),
	}
	in.maxCalls, _ = strconv.Atoi(cmp.Or(r.input("max-api-calls"), "200")) // not a number gives 0
	check(slices.Contains([]publish.Mode{publish.Auto, publish.Push, publish.PullRequest, publish.Check}, in.mode), "mode", "use auto, push, pull-request or check")
	check(workflow.IsPlainBranch(in.branch) && !refusedByGit().MatchString(in.branch), "branch", "use a plain branch name")
	check(in.maxCalls > 0, "max-api-calls", "use a number above 0")
	return in, errors.Join(faults...)
}
