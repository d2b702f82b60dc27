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

// find returns our entry, or nil.
func (f jsonServers) find(content string) json.RawMessage {
	settings, _ := jsonfile.Decode[map[string]json.RawMessage](content) // a file that cannot be parsed starts no server
	servers, _ := jsonfile.Decode[map[string]json.RawMessage](string(settings[f.key]))
	return servers[serverName]
}

func (f jsonServers) Has(content string) bool { return f.find(content) != nil }

func (f jsonServers) Command(content string) string {
	entry := withoutLayout(string(f.find(content)))
	for _, program := range []string{Program, GitAlias} {
		if entry == withoutLayout(f.entry(serverCommand(program))) {
			return program
		}
	}
	return ""
}

// withoutLayout writes an object with its keys in order and no spaces, since a formatter may have changed both.
func withoutLayout(object string) string {
	members, _ := jsonfile.Decode[map[string]json.RawMessage](object) // anything else is not our entry
	plain, _ := json.Marshal(members)                                 // what was decoded can be encoded
	return string(plain)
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
