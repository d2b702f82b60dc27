// Package trailer reads journal entries out of commit messages.
//
// Git's own parser sees only a message's last paragraph, and loses a value that wraps without an indent. Here a trailer
// stands unindented, outside code and the subject, at the start of any paragraph or in a run of trailer lines, and
// continues to the next trailer or blank line.
package trailer

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
)

// Trailer is one journal trailer.
type Trailer struct {
	Kind  Kind
	Key   string // spelled as in the manual or the settings
	Text  string // on one line, with nothing invisible, and a mark in the place of any credential
	Extra bool   // Key comes from the settings

	// Unredacted is the text as it was written, if it held a credential. It is for hashing, and is never stored or shown.
	Unredacted string
}

// Body is one commit's message, on its own or inside a squash message.
type Body struct {
	Subject  string // as written, to compare with other subjects: redact it before it is stored or shown
	Prose    string // what follows the subject, less the trailers, the lines of git or a host, and any credential, with LF line ends
	Trailers []Trailer
	Pull     Pull // its title is as written, like Subject
}

// The most that one message may hold.
const (
	MaxBytes   = 1 << 20
	MaxEntries = 200
)

// TooLongError refuses a message of over MaxBytes.
type TooLongError struct{ Bytes int }

func (e *TooLongError) Error() string {
	return fmt.Sprintf("the message has %d bytes, over the limit of 1 MiB", e.Bytes)
}

// TooManyError refuses a message with over MaxEntries trailers.
type TooManyError struct{ Entries int }

func (e *TooManyError) Error() string {
	return fmt.Sprintf("the message has %d entries, over the limit of %d", e.Entries, MaxEntries)
}

// Parse reads a message. The last body is the commit's own. In a squash message, the commits inside it come before
// that, oldest first.
func Parse(message string, extraKeys []string) ([]Body, error) {
	if len(message) > MaxBytes {
		return nil, &TooLongError{len(message)}
	}
	var bodies []Body
	entries := 0
	for _, lines := range unsquash(splitLines(message), extraKeys) {
		body := readBody(lines, extraKeys)
		entries += len(body.Trailers)
		bodies = append(bodies, body)
	}
	if entries > MaxEntries {
		return nil, &TooManyError{entries}
	}
	return bodies, nil
}

// ParseExact reads a message that this program wrote, where each trailer is one line. It makes no allowance for typed line ends or squashes.
func ParseExact(message string) Body { return readBody(trimmedLines(message), nil) }

// Mentions is a quick test that allocates nothing. When it is false, Parse finds no trailer.
func Mentions(message string, extraKeys []string) bool {
	for rest := message; ; {
		colon := strings.IndexByte(rest, ':')
		if colon < 0 {
			return false
		}
		end := colon
		for end > 0 && (rest[end-1] == ' ' || rest[end-1] == '\t') {
			end--
		}
		start := end
		for start > 0 && isKeyByte(rest[start-1]) {
			start--
		}
		if start > 0 && strings.HasPrefix(rest[start-1:end], `\n`) { // a typed line end
			start++
		}
		endsHere := func(key string) bool { return len(key) <= colon && opensWithKey(rest[colon-len(key):], key) } // it may have several words
		if isOwnKey(rest[start:end], extraKeys) || slices.ContainsFunc(extraKeys, endsHere) {
			return true
		}
		rest = rest[colon+1:]
	}
}

// ExtraKeysIn lists, once each, those of the keys under which a message states an entry.
func ExtraKeysIn(message string, extraKeys []string) []string {
	if !Mentions(message, extraKeys) {
		return nil
	}
	var used []string
	bodies, _ := Parse(message, extraKeys) // one that is too large states none
	for _, body := range bodies {
		for _, t := range body.Trailers {
			if t.Extra && !slices.Contains(used, t.Key) {
				used = append(used, t.Key)
			}
		}
	}
	return used
}

// splitLines returns the lines of a message as its author meant them.
func splitLines(message string) []string {
	lines := trimmedLines(strings.TrimPrefix(message, text.BOM))
	if strings.Contains(message, `\n`) {
		return withTypedBreaks(lines)
	}
	return lines
}

// trimmedLines returns the lines of a text, without their ends or trailing space.
func trimmedLines(s string) []string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r\u00a0")
	}
	return lines
}

func readBody(lines, extraKeys []string) Body {
	subject, rest := cutSubject(lines)
	rest = withListsAsTrailers(rest, extraKeys)
	body := Body{Subject: text.Clean(strings.Join(subject, " "))}
	var prose []string
	next := 0
	for _, f := range fields(rest, extraKeys) {
		trailer, isEntry := f.entry(extraKeys)
		if isEntry {
			body.Trailers = append(body.Trailers, trailer)
		}
		if isEntry || f.isBookkeeping() {
			prose = append(prose, rest[next:f.start]...)
			next = f.end
			if isSecondBlank(prose, rest[next:]) {
				next++
			}
		}
	}
	body.Prose = secret.Redact(strings.Trim(strings.Join(withoutToolLines(append(prose, rest[next:]...)), "\n"), "\n"))
	body.Pull = PullIn(body.Subject + "\n" + strings.Join(rest, "\n"))
	return body
}

// isSecondBlank reports whether the next line would leave a blank one too many, once the lines before it are taken out.
func isSecondBlank(kept, next []string) bool {
	afterBlank := len(kept) == 0 || kept[len(kept)-1] == ""
	return afterBlank && len(next) > 0 && next[0] == ""
}

// cutSubject splits off the first paragraph.
func cutSubject(lines []string) (subject, rest []string) {
	for len(lines) > 0 && lines[0] == "" {
		lines = lines[1:]
	}
	end := 0
	for end < len(lines) && lines[end] != "" {
		end++
	}
	return lines[:end], lines[end:]
}
