package agentconfig

import (
	"encoding/json"
	"fmt"
	"reflect"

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

// find returns our entry, or nil.
func (f jsonServers) find(content string) json.RawMessage {
	settings, _ := jsonfile.Decode[map[string]json.RawMessage](content) // a file that cannot be parsed starts no server
	servers, _ := jsonfile.Decode[map[string]json.RawMessage](string(settings[f.key]))
	return servers[serverName]
}

func (f jsonServers) Has(content string) bool { return f.find(content) != nil }

func (f jsonServers) Command(content string) string {
	entry, _ := jsonfile.Decode[any](string(f.find(content))) // decoded, since a formatter may have changed its layout
	for _, program := range []string{Program, GitAlias} {
		if written, _ := jsonfile.Decode[any](f.entry(serverCommand(program))); reflect.DeepEqual(entry, written) {
			return program
		}
	}
	return ""
}

func (f jsonServers) Add(content, program string) (string, error) {
	changesToAlias := program == GitAlias && f.Command(content) == Program
	if f.Has(content) && !changesToAlias {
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
