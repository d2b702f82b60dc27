package agentconfig

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ctxjournal/internal/text"
)

// tomlServers is Codex's settings, which have a table for each server. An edit changes whole lines, and the parser checks the result.
type tomlServers struct{}

const tomlHeader = "[mcp_servers." + serverName + "]"

func (f tomlServers) Has(content string) bool {
	has, _ := f.find(content) // a file that cannot be parsed starts no server
	return has
}

// find parses the file, and reports whether it lists the server.
func (tomlServers) find(content string) (bool, error) {
	var settings struct {
		Servers map[string]struct{} `toml:"mcp_servers"`
	}
	if err := toml.Unmarshal([]byte(strings.TrimPrefix(content, text.BOM)), &settings); err != nil {
		return false, fmt.Errorf("it cannot be read: %w", err)
	}
	_, has := settings.Servers[serverName]
	return has, nil
}

// tomlTable is the server's table, with the line ends of a file.
func tomlTable(program, content string) string {
	command := serverCommand(program)
	table := fmt.Sprintf("%s\ncommand = %q\nargs = %s\n", tomlHeader, command[0], quotedList(command[1:]))
	return text.WithLineEnd(table, text.LineEnd(content))
}

func (tomlServers) Command(content string) string {
	for _, program := range []string{Program, GitAlias} {
		if strings.Contains(content, tomlTable(program, content)) {
			return program
		}
	}
	return ""
}

func (f tomlServers) Add(content, program string) (string, error) {
	if f.Has(content) && f.Command(content) == Program {
		return strings.Replace(content, tomlTable(Program, content), tomlTable(program, content), 1), nil
	}
	if has, err := f.find(content); has || err != nil {
		return content, err
	}
	eol := text.LineEnd(content)
	if strings.TrimPrefix(content, text.BOM) != "" {
		content = text.WithLastLineEnded(content, eol) + eol
	}
	content += tomlTable(program, content)
	if !f.Has(content) {
		return "", errors.New("mcp_servers is an inline table, to which no table can be added")
	}
	return content, nil
}

// Remove takes out the server's table and those inside it. Comments after their last setting stay, since they introduce what follows.
func (f tomlServers) Remove(content string) (string, error) {
	body := strings.TrimPrefix(content, text.BOM)
	kept, gap, inOwnTable := "", "", false // gap is the comments and blank lines since the last setting or header
	for line := range strings.Lines(body) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' {
			gap += line
			continue
		}
		if trimmed[0] == '[' && isBetweenSettings(kept) {
			if !inOwnTable && ownHeader().MatchString(trimmed) {
				kept, gap = kept+withoutLastBlankLine(gap), ""
			}
			inOwnTable = ownHeader().MatchString(trimmed)
		}
		if !inOwnTable {
			kept += gap + line
		}
		gap = ""
	}
	kept += gap
	if has, err := f.find(kept); has || err != nil {
		return "", errors.New("the server ctxjournal is not in a table of its own")
	}
	if strings.TrimSpace(kept) == "" {
		return "", nil
	}
	return content[:len(content)-len(body)] + kept, nil
}

var ownHeader = text.Pattern(`^\[\s*mcp_servers\s*\.\s*["']?` + serverName + `["']?\s*[\].]`)

// isBetweenSettings reports whether the start of a file ends outside any string or array.
func isBetweenSettings(start string) bool { return toml.Unmarshal([]byte(start), &struct{}{}) == nil }

// withoutLastBlankLine drops the line that Add puts before the table.
func withoutLastBlankLine(lines string) string {
	start := strings.LastIndexByte(strings.TrimSuffix(lines, "\n"), '\n') + 1
	if strings.TrimSpace(lines[start:]) == "" {
		return lines[:start]
	}
	return lines
}
