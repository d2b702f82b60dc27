package app

import (
	"fmt"
	"path"
	"strings"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/text"
)

// surveyDecisions finds numbers that two records bear, and gives all but the first record a free one.
func (w *Workspace) surveyDecisions(_ *StatusResult) (problems []Problem, err error) {
	catalog, err := adr.Open(w.tree, w.Config.Decisions, w.Repo)
	if err != nil {
		return nil, err
	}
	for _, folder := range catalog.Folders {
		problems = append(problems, w.duplicateNumbers(folder)...)
	}
	return problems, nil
}

func (w *Workspace) duplicateNumbers(folder *adr.Folder) (problems []Problem) {
	next := folder.NextNumber()
	for _, duplicate := range folder.Duplicates() {
		var moves []string
		names := []string{path.Base(duplicate.Paths[0])}
		for _, record := range duplicate.Paths[1:] {
			dir, name := path.Split(record)
			at := firstNumber().FindStringIndex(name)
			renumbered := fmt.Sprintf("%s%s%0*d%s", dir, name[:at[0]], at[1]-at[0], next, name[at[1]:])
			moves = append(moves, "git mv "+text.ShellWord(record)+" "+text.ShellWord(renumbered))
			names = append(names, name)
			next++
		}
		problems = append(problems, Problem{
			fmt.Sprintf("decision number %d is used by %s", duplicate.Number, text.List(names)), w.atTop(strings.Join(moves, " && ")),
		})
	}
	return problems
}

var firstNumber = text.Pattern(`\d+`)
