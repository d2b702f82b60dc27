package trailer

import (
	"strings"

	"ctxjournal/internal/text"
)

// Kind is what a trailer asks for.
type Kind int

// The kinds of trailer. Extra keys from the settings are of kind Memory.
const (
	Memory Kind = iota
	Pinned
	Decision
	Replaces
	Until
	None // "Memory: none"
)

// ownKey is a key of the journal's.
type ownKey struct {
	name     string
	kind     Kind
	mistakes []string // what people write for it, in lower case; a plain typo is found without being listed
}

const untilKey = "Memory-Until"

// ownKeys lists the journal's keys. A new one needs a Kind and a row here, and a case where the journal turns trailers into statements.
var ownKeys = []ownKey{
	{"Memory", Memory, nil},
	{"Memory-Pinned", Pinned, []string{"memory-pin", "pinned-memory"}},
	{"Decision", Decision, nil},
	{"Memory-Replaces", Replaces, []string{"memory-supersedes"}},
	{untilKey, Until, []string{
		"memory-till", "memory-til", "memory-expires", "memory-expire", "memory-expiry", "memory-expiration", "memory-expires-on",
		"memory-expires-at", "memory-valid-until", "memory-deadline", "memory-ttl", "until-memory",
	}},
}

// Key is the key under which a trailer of this kind is written.
func (k Kind) Key() string {
	for _, own := range ownKeys {
		if own.kind == k {
			return own.name
		}
	}
	return Memory.Key() // "Memory: none"
}

// lookUp returns a trailer without text for a key of the journal's, in any letter case.
func lookUp(key string, extraKeys []string) (Trailer, bool) {
	for _, own := range ownKeys {
		if len(key) == len(own.name) && strings.EqualFold(key, own.name) {
			return Trailer{Kind: own.kind, Key: own.name}, true
		}
	}
	for _, extra := range extraKeys {
		if key != "" && strings.EqualFold(key, extra) {
			return Trailer{Kind: Memory, Key: extra, Extra: true}, true
		}
	}
	return Trailer{}, false
}

func isOwnKey(key string, extraKeys []string) bool {
	_, known := lookUp(key, extraKeys)
	return known
}

// isSurelyKey reports whether a word before a colon starts a trailer wherever it stands, and cannot be a sentence's.
func isSurelyKey(key string, extraKeys []string) bool {
	return isOwnKey(key, extraKeys) && !isLower(key) || isBookkeepingKey(key)
}

func isKeyByte(c byte) bool { return text.IsAlphanumeric(c) || c == '-' || c == '_' }

func isLower(key string) bool { return text.IsLower(key[0]) }

func opensWithKey(line, key string) bool {
	return len(line) > len(key) && line[len(key)] == ':' && strings.EqualFold(line[:len(key)], key)
}

// cutKey splits a line of the form "Key: value". Only the journal's keys may do without the space.
func cutKey(line string, extraKeys []string) (key, value string, found bool) {
	end := 0
	for end < len(line) && isKeyByte(line[end]) {
		end++
	}
	for _, extra := range extraKeys { // only a key from the settings may have several words
		if len(extra) > end && opensWithKey(line, extra) {
			end = len(extra)
		}
	}
	key = line[:end]
	value, found = strings.CutPrefix(strings.TrimLeft(line[end:], " \t"), ":")
	if !found || key == "" || key[0] == '-' {
		return "", "", false
	}
	if value != "" && value[0] != ' ' && value[0] != '\t' {
		if !isOwnKey(key, extraKeys) || isLower(key) || value[0] == ':' {
			return "", "", false
		}
	}
	return key, value, true
}

// isBookkeepingKey reports whether a key names people, tickets or tools. Others, such as "Note" or "Trade-off", open prose.
func isBookkeepingKey(key string) bool {
	key = strings.ToLower(key)
	if dash := strings.LastIndexByte(key, '-'); dash > 0 {
		switch key[dash+1:] {
		case "by", "to", "id", "on", "with", "url", "session", "revid", "link", "checks":
			return true
		}
	}
	switch key {
	case "fixes", "closes", "resolves", "refs", "ref", "cc", "see-also", "reviewers":
		return true
	}
	return false
}
