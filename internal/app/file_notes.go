package app

import (
	"fmt"

	"ctxjournal/journal/recall"
)

// The limits of the notes on one file. An agent waits for them at each tool call.
const (
	maxNotes       = 5
	maxNoteBytes   = 4000 // of the whole text, and so well within Claude Code's 10,000 characters
	maxNoteCommits = 5000 // that are read for renames
)

// FileNotesOptions names a file that an agent is about to read or edit.
type FileNotesOptions struct {
	File string
}

// FileNotesResult is what to tell the agent.
type FileNotesResult struct {
	Text string // "" if there is nothing
}

// FileNotes finds the entries about a file that are not on the front page.
// It words them as facts, since an agent may distrust text that reads as a command.
func (w *Workspace) FileNotes(o FileNotesOptions) (FileNotesResult, error) {
	path, inside := w.pathOf(o.File)
	if !inside || path == "." { // an agent may read any file, and the project knows nothing of this one
		return FileNotesResult{}, nil
	}
	j, err := w.journalWithWaiting()
	if err != nil {
		return FileNotesResult{}, err
	}
	hits, unshown, err := recall.Find(j, recall.Search{Paths: []string{path}, OffPage: true, Limit: maxNotes, Reach: maxNoteCommits})
	if unshown == 0 {
		return FileNotesResult{}, err
	}
	notes := fmt.Sprintf("The project's memory has older notes on this file that are not in %s:", w.Config.Memory)
	for _, h := range hits {
		if line := "\n- " + describeHit(h); len(notes)+len(line) < maxNoteBytes {
			notes += line
			unshown--
		}
	}
	if unshown > 0 {
		notes += fmt.Sprintf("\n`ctxjournal recall` with the file's path lists %d more.", unshown)
	}
	return FileNotesResult{Text: notes}, nil
}
