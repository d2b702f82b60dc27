package publish

import (
	"strings"

	"ctxjournal/action/fetch"
)

// checkpointRef holds the checkpoint on the remote. Clones do not fetch it, and pushing it starts no workflow.
const checkpointRef = "refs/ctxjournal/mark"

// checkpoint records how far the journal has caught up, since a merge without entries leaves no trace in the log.
// It is stored as the message of a commit with no parent and no files.
type checkpoint struct {
	from string // where reading began, if there was no log to show that

	through string // every commit up to this one was read in full,
	heldIn  string // and its entries are in this commit of the default branch

	proposed   string // the commits up to this one were read too,
	proposedIn string // and their entries are in this commit of the journal branch
}

type checkpointField struct {
	name string
	id   *string
}

func (c *checkpoint) fields() []checkpointField {
	return []checkpointField{{"From", &c.from}, {"Through", &c.through}, {"Held-in", &c.heldIn}, {"Proposed", &c.proposed}, {"Proposed-in", &c.proposedIn}}
}

func parseCheckpoint(message string) (c checkpoint) {
	for line := range strings.Lines(message) {
		name, id, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for _, field := range c.fields() {
			if field.name == name && fetch.IsCommitID(id) {
				*field.id = id
			}
		}
	}
	return c
}

func (c checkpoint) message() string {
	message := "How far ctxjournal has read\n\n"
	for _, field := range c.fields() {
		if *field.id != "" {
			message += field.name + ": " + *field.id + "\n"
		}
	}
	return message
}
