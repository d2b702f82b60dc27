package mcpconfig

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

func (f jsonServers) has(content string) (bool, error) {
	settings, err := jsonfile.Decode[map[string]json.RawMessage](content)
	if err != nil {
		return false, err
	}
	servers, err := jsonfile.Decode[map[string]json.RawMessage](string(settings[f.key]))
	if err != nil {
		return false, fmt.Errorf("%q is not an object", f.key)
	}
	return servers[serverName] != nil, nil
}

func (f jsonServers) add(content string, command []string) (string, error) {
	return jsonfile.Set(content, f.entry(command), f.key, serverName)
}

func (f jsonServers) remove(content string) (string, error) {
	content, err := jsonfile.Remove(content, f.key, serverName)
	if jsonfile.IsEmpty(content) {
		return "", err
	}
	return content, err
}
