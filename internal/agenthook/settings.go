package agenthook

import (
	"strings"

	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/files"
)

// hookFormat is the agentconfig.Format of a client's hooks.
type hookFormat struct {
	client string
	layout layout
}

// call is what each of the client's hooks runs, given the command that starts ctxjournal.
func (f hookFormat) call(program string) string { return program + " recall --hook " + f.client }

// command is the line of shell that makes a call. It succeeds for a teammate who lacks the program, who would otherwise
// have tools denied. It is valid in PowerShell too.
func command(call string) string { return call + "; exit 0" }

func (f hookFormat) Has(content string) bool {
	return strings.Contains(content, f.call(agentconfig.Program))
}

func (f hookFormat) Add(content, program string) (string, error) {
	if program == agentconfig.Program { // git's alias stays once a file has it, since that works for every teammate
		program = f.Command(content)
	}
	usualCall := f.call(agentconfig.Program)
	content, err := f.layout.add(content, usualCall)
	return strings.ReplaceAll(content, `"`+usualCall, `"`+f.call(program)), err
}

func (f hookFormat) Remove(content string) (string, error) {
	return f.layout.remove(content, f.call(agentconfig.Program))
}

func (f hookFormat) Command(content string) string {
	if strings.Contains(content, `"`+f.call(agentconfig.GitAlias)) {
		return agentconfig.GitAlias
	}
	return agentconfig.Program
}

// FileInEffect returns the file whose hooks the client runs when it is started in a folder of the work tree, or "".
func (c *Client) FileInEffect(in files.Snapshot, dir string) string {
	if (dir == "." || !c.needsTop) && c.IsComplete(in, agentconfig.Program) {
		return c.File
	}
	if personal := c.Personal(); personal != nil && personal.IsComplete(in, agentconfig.Program) {
		return personal.File
	}
	return ""
}

// Personal returns the client's hooks in the user's own file, or nil if it needs none there.
func (c *Client) Personal() *agentconfig.Settings {
	if c.personalFile == "" {
		return nil
	}
	personal := c.Settings
	personal.File = c.personalFile
	return &personal
}
