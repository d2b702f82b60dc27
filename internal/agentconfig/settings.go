// Package agentconfig puts ctxjournal in the project settings of coding agents, and takes it out again.
// It lists where each agent wants an MCP server. The hooks are listed in internal/agenthook.
package agentconfig

import (
	"fmt"

	"ctxjournal/internal/files"
)

// The commands by which a committed file starts ctxjournal.
const (
	Program  = "ctxjournal"     // works where it is on the PATH
	GitAlias = "git " + Program // works in every clone where init has run
)

// Settings is the place where one agent is told of one thing: our hooks, or our MCP server.
type Settings struct {
	Name   string // of the agent, as flags take it and internal/agents knows it
	Title  string
	File   string // from the top of the work tree; "" if the agent has no such project file
	Advice string // what the user must still do
	Format Format
}

// Format is the way that a file holds our part. Each method takes the file's content.
type Format interface {
	Has(content string) bool
	Command(content string) string               // Program or GitAlias, if our part starts ctxjournal as Add wrote it, and else ""
	Add(content, program string) (string, error) // it keeps a part that the user may have adapted
	Remove(content string) (string, error)       // "" if nothing else is left
}

// Names lists the agents of some settings.
func Names(all []Settings) (names []string) {
	for _, s := range all {
		names = append(names, s.Name)
	}
	return names
}

// IsSet reports whether the file has any of our part.
func (s Settings) IsSet(in files.Snapshot) bool { return s.File != "" && s.Format.Has(s.read(in)) }

// Command says how the file starts ctxjournal: by Program or GitAlias. It is "" if the file does not, or does so in the user's own way.
func (s Settings) Command(in files.Snapshot) string {
	if !s.IsSet(in) {
		return ""
	}
	return s.Format.Command(s.read(in))
}

func (s Settings) read(in files.Snapshot) string {
	content, _ := in.Read(s.File) // a file that cannot be read holds none of ours
	return content
}

// IsComplete reports whether Add would change nothing in the file.
func (s Settings) IsComplete(in files.Snapshot, program string) bool {
	draft := files.NewDraft(in)
	return s.IsSet(in) && s.Add(draft, program) == nil && len(draft.Edits()) == 0
}

// Add puts our part in the file. program is the command that starts ctxjournal.
func (s Settings) Add(draft *files.Draft, program string) error {
	if s.File == "" {
		return nil
	}
	return s.edit(draft, func(content string) (string, error) { return s.Format.Add(content, program) })
}

// Remove takes our part out of the file, and deletes a file that holds nothing else.
func (s Settings) Remove(draft *files.Draft) error {
	if !s.IsSet(draft) {
		return nil
	}
	return s.edit(draft, s.Format.Remove)
}

func (s Settings) edit(draft *files.Draft, change func(content string) (string, error)) error {
	before, _, err := files.ReadOrEmpty(draft, s.File)
	if err != nil {
		return err
	}
	switch after, err := change(before); {
	case err != nil:
		return fmt.Errorf("%s: %w; correct it first", s.File, err)
	case after == "":
		return draft.Remove(s.File)
	default:
		return draft.Write(s.File, after)
	}
}
