package action

import (
	"strings"

	"ctxjournal/internal/git"
)

// remoteMark holds the mark. Clones do not fetch it, and pushing it starts no workflow.
const remoteMark = "refs/ctxjournal/mark"

// mark records how far the journal has caught up, since a merge without entries leaves no trace in the log.
// It is the message of a commit with no parent and no files.
type mark struct {
	from string // where reading began, if there was no log to show that

	through string // every commit up to this one is fully answered,
	holder  string // and its entries are in this commit of the default branch

	proposed string // the commits up to this one are answered too,
	proposal string // and their entries are in this commit of the journal branch
}

func (m *mark) fields() [5]markField {
	return [...]markField{{"From", &m.from}, {"Through", &m.through}, {"Held-in", &m.holder}, {"Proposed", &m.proposed}, {"Proposed-in", &m.proposal}}
}

type markField struct {
	name string
	id   *string
}

func parseMark(c *git.Commit) (m mark) {
	if c == nil {
		return m
	}
	for line := range strings.Lines(c.Message) {
		name, id, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for _, field := range m.fields() {
			if field.name == name && isCommit(id) {
				*field.id = id
			}
		}
	}
	return m
}

func (m mark) message() string {
	message := "How far ctxjournal has read\n\n"
	for _, field := range m.fields() {
		if *field.id != "" {
			message += field.name + ": " + *field.id + "\n"
		}
	}
	return message
}

// saveMark replaces the mark that was fetched. When that fails, the next run only has more to read.
func (j *job) saveMark(m mark, old *git.Commit) {
	if m == parseMark(old) {
		return
	}
	lease := ""
	if old != nil {
		lease = old.ID
	}
	id, err := j.repo.EmptyTree()
	if err == nil {
		id, err = j.repo.NewCommit(id, m.message())
	}
	if err == nil {
		err = j.repo.Swap(id, remoteMark, lease)
	}
	if err != nil {
		j.say("%s was not updated, so the next run reads these commits again: %v", remoteMark, err)
	}
}
