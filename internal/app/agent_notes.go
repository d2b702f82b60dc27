package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// The limits of what one tool call adds to a conversation, besides a page.
const (
	maxFileNotes    = 5
	maxFailureNotes = 2
	roomForNotes    = 4000 // bytes that a page leaves free
)

// AgentNotesOptions is an event that a client has sent to its hook.
type AgentNotesOptions struct {
	Client *agenthook.Client
	Event  agenthook.Event
	News   []string // what ctxjournal has just done about the agent's command
}

// AgentNotesResult is what to tell the agent.
type AgentNotesResult struct {
	Text string // "" if there is nothing
}

// briefing builds the answer to one event. Its text states facts and gives no orders, since an agent may distrust text that reads as a command.
type briefing struct {
	*Workspace
	AgentNotesOptions
	index *agenthook.Index
	given *agenthook.Conversation // what the agent has already
	limit int                     // in bytes
	text  string
}

// AgentNotes decides what an agent lacks at an event of its conversation, and notes that it now has that.
func (w *Workspace) AgentNotes(o AgentNotesOptions) (AgentNotesResult, error) {
	store, _ := agenthook.OpenStore(w.ctx, w.env.TempDir, w.Repo.Root) // without one, the hook is slower and may repeat itself
	defer store.Close()
	index, err := w.agentIndex(store)
	if err != nil {
		return AgentNotesResult{}, err
	}
	b := &briefing{Workspace: w, AgentNotesOptions: o, index: index, given: store.Conversation(o.Client, o.Event), limit: o.Client.StartLimit}
	switch o.Event.Moment {
	case agenthook.Compacting: // the page follows with the next tool's result
		b.given.Add(begunKey)
	case agenthook.Start, agenthook.Resume:
		b.given.Add(begunKey)
		b.addPages(nil)
	case agenthook.Tool:
		b.limit = o.Client.ToolLimit
		b.addForTool()
	}
	b.given.Save()
	return AgentNotesResult{Text: strings.TrimSpace(b.text)}, nil
}

// begunKey marks a conversation whose start a hook has handled.
const begunKey = "begun"

// addForTool gives what a tool call needs: the pages of the folders that it uses, and the notes on its failure and on its files.
func (b *briefing) addForTool() {
	for _, line := range b.News {
		b.add("\nctxjournal: " + line)
	}
	used := b.usedFiles()
	if !b.given.Has(begunKey) {
		b.assumeStart()
	}
	b.limit -= roomForNotes
	b.addPages(used)
	b.limit += roomForNotes
	b.addFailureNotes()
	room := maxFileNotes
	for _, file := range used {
		room -= b.addFileNotes(file.path, room)
	}
}

// usedFile is a file of the work tree that the agent reads or edits.
type usedFile struct {
	path    string
	inShell bool
}

func (b *briefing) usedFiles() (used []usedFile) {
	use := func(name string, inShell bool) {
		path, inside := b.pathOf(filepath.FromSlash(name))
		isNew := !slices.ContainsFunc(used, func(f usedFile) bool { return f.path == path })
		if inside && isNew { // an agent may read any file, and the project knows nothing of one outside it
			used = append(used, usedFile{path, inShell})
		}
	}
	for _, name := range b.Event.Files {
		use(name, false)
	}
	isFile := func(name string) bool {
		info, err := os.Stat(b.env.absolute(name))
		return err == nil && !info.IsDir()
	}
	for _, name := range b.Event.ShellFiles(isFile) {
		use(name, true)
	}
	return used
}

// addFailureNotes gives the notes that clearly match the output of a failed command.
func (b *briefing) addFailureNotes() {
	if b.Event.Failure == "" {
		return
	}
	bodies := make([]string, len(b.index.Notes))
	for i, n := range b.index.Notes {
		bodies[i] = n.Body
	}
	var best []agenthook.Note
	for _, m := range words.NewOutputQuery(b.Event.Failure).Rank(bodies) {
		if !m.Weak && len(best) < maxFailureNotes {
			best = append(best, b.index.Notes[m.Index])
		}
	}
	b.addNotes("that match this error", best, maxFailureNotes)
}

// addFileNotes gives up to room of the notes about a file, and says how many it gave. Those that name the file come first.
// The rest are counted once, and do not follow at the file's next use.
func (b *briefing) addFileNotes(file string, room int) int {
	var named, touched []agenthook.Note
	for _, n := range b.index.Notes {
		if n.Named.Cover(file) {
			named = append(named, n)
		} else if n.Touched.Cover(file) {
			touched = append(touched, n)
		}
	}
	countedKey := func(n agenthook.Note) string { return file + "\n" + n.Key }
	notes := slices.DeleteFunc(append(named, touched...), func(n agenthook.Note) bool { return b.given.Has(countedKey(n)) })
	count := b.addNotes("on "+text.Clean(file), notes, room)
	rest := slices.DeleteFunc(notes, func(n agenthook.Note) bool { return b.given.Has(n.Key) })
	if count > 0 && len(rest) > 0 {
		b.add(fmt.Sprintf("\n`ctxjournal recall` with the file's path lists %d more.", len(rest)))
		for _, n := range rest {
			b.given.Add(countedKey(n))
		}
	}
	return count
}

// addNotes gives up to room of the notes that the agent lacks, each whole or not at all, and says how many it gave.
func (b *briefing) addNotes(description string, notes []agenthook.Note, room int) (count int) {
	heading := "\n\nNotes " + description + ", from the project's memory (ctxjournal):"
	for _, n := range notes {
		if count >= room || b.given.Has(n.Key) {
			continue
		}
		if fits := b.add(heading + "\n- " + n.Text); fits {
			b.given.Add(n.Key)
			heading, count = "", count+1
		}
	}
	return count
}

// add appends text if all of it fits in the client's limit.
func (b *briefing) add(s string) (fits bool) {
	s = agenthook.AsText(s)
	if len(b.text)+len(s) > b.limit {
		return false
	}
	b.text += s
	return true
}

// startFolder is where the agent was started, from the top of the work tree.
func (b *briefing) startFolder() string {
	if dir, inside := b.pathOf(cmp.Or(b.Event.StartDir, ".")); inside {
		return dir
	}
	return "."
}
