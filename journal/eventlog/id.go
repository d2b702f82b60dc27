package eventlog

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// IDLength is how many hex digits an id has.
const IDLength = 8

// IsID reports whether a word has the form of an id.
func IsID(word string) bool {
	return len(word) == IDLength && strings.Trim(word, "0123456789abcdef") == ""
}

// IDFor is the id of the entry with this text. In the rare case that other words have the same hash, it hashes again.
func (l *Log) IDFor(text string) string {
	normal := Normalise(text)
	for salt := ""; ; salt += "\x00" {
		id := Digest(normal+salt, IDLength)
		if entry := l.ByID[id]; entry == nil || entry.Text == "" || entry.hasHadText(text) {
			return id
		}
	}
}

func (e *Entry) hasHadText(text string) bool {
	return e.HasEvent(func(ev *Event) bool { return ev.Text == text || MatchKey(ev.Text) == MatchKey(text) })
}

// WithText lists the entries with this text, of which each package may have one, and the id that a further one would get.
// Such an entry hashes again, as one with other words does.
func (l *Log) WithText(text string) (entries []*Entry, freeID string) {
	normal := Normalise(text)
	for salt := ""; ; salt += "\x00" {
		id := Digest(normal+salt, IDLength)
		switch entry := l.ByID[id]; {
		case entry == nil:
			return entries, cmp.Or(freeID, id)
		case entry.Text == "":
			freeID = cmp.Or(freeID, id)
		case entry.hasHadText(text):
			entries = append(entries, entry)
		}
	}
}

// IDAmong is the id of the entry with this text that passes the earliest of the tests. If none passes any, it is the id for a new one.
func (l *Log) IDAmong(text string, tests ...func(*Entry) bool) string {
	entries, freeID := l.WithText(text)
	for _, test := range tests {
		if i := slices.IndexFunc(entries, test); i >= 0 {
			return entries[i].ID
		}
	}
	return freeID
}

// Normalise drops the differences that do not make a new entry: letter case, spacing, Unicode form and a final stop.
func Normalise(words string) string {
	if !text.IsPlain(words) {
		words = norm.NFC.String(strings.Join(strings.Fields(words), " "))
	}
	return strings.TrimRight(strings.ToLower(words), ".。")
}

// Digest is the first hex digits of a text's SHA-256.
func Digest(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:length/2])
}

// DecisionLead opens the bullet of a decision.
const DecisionLead = "Decided: "

// MatchKey is what a bullet and its entry have in common, however it was escaped and whatever a formatter has done to it.
// A decision is known by its title, wherever its link leads.
func MatchKey(words string) string {
	if end := strings.LastIndex(words, "]("); end > 0 && strings.HasPrefix(words, DecisionLead+"[") && strings.HasSuffix(words, ")") {
		words = words[:end]
	}
	return Normalise(markdown.Skeleton(words))
}

// StampLength is how many digits of a source key stand for its commit.
const StampLength = 6
