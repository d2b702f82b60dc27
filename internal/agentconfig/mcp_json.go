package agentconfig

import (
	"encoding/json"
	"fmt"

	"ctxjournal/internal/jsonfile"
)

// jsonServers is a JSON file with an object of servers under one key.
type jsonServers struct {
	key   string
	entry func(command []string) string
}

func commandAndArgs(command []string) string {
	return fmt.Sprintf(`{"command":%q,"args":%s}`, command[0], quotedList(command[1:]))
}

func localCommand(command []string) string {
	return fmt.Sprintf(`{"type":"local","command":%s}`, quotedList(command))
}

func (f jsonServers) Has(content string) bool {
	settings, _ := jsonfile.Decode[map[string]json.RawMessage](content) // a file that cannot be parsed starts no server
	servers, _ := jsonfile.Decode[map[string]json.RawMessage](string(settings[f.key]))
	return servers[serverName] != nil
}

func (f jsonServers) Add(content, program string) (string, error) {
	if f.Has(content) {
		return content, nil
	}
	return jsonfile.Set(content, f.entry(serverCommand(program)), f.key, serverName)
}

func (f jsonServers) Remove(content string) (string, error) {
	content, err := jsonfile.Remove(content, f.key, serverName)
	if jsonfile.IsEmpty(content) {
		return "", err
	}
	return content, err
}
