package summary

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// A note is read for its first leadSize bytes, and on to the end of that sentence, which may yet say "is forbidden".
const (
	leadSize    = 300
	maxLeadSize = 2000
)

var (
	// markup is what says nothing on its own: a link's target, a URL, a comment, struck-out words, a tag such as [ci skip].
	markup     = text.Pattern(`\]\([^()]*(?:\([^()]*\)[^()]*)*\)|https?://[^\s)>]+|(?s:<!--.*?-->)|~~[^~\n]*~~|&#?\w+;|(?i:\[(?:ci.skip|skip.ci)\])`)
	commitType = text.Pattern(`(?m)^(?:feat|fix|chore|docs?|refactor|perf|tests?|ci|build|style)(?:\([^()]*\))?!?: `)
)

// plain returns the start of some Markdown as bare words and punctuation.
func plain(s string) string {
	if len(s) > leadSize {
		s = strings.ToValidUTF8(s[:min(len(s), maxLeadSize)], "")
		from := min(len(s), leadSize)
		for _, stop := range [...]string{". ", "\n", "。"} {
			if end := strings.Index(s[from:], stop); end >= 0 {
				s = s[:from+end]
			}
		}
	}
	if strings.ContainsAny(s, "]<&~") || strings.Contains(s, "://") {
		s = markup().ReplaceAllStringFunc(s, func(found string) string {
			if found[0] == ']' {
				return "]"
			}
			return " "
		})
	}
	if strings.Contains(s, ": ") {
		s = commitType().ReplaceAllString(s, "")
	}
	return strings.Map(func(c rune) rune {
		switch c {
		case '*', '`':
			return -1
		case '\t', '\r':
			return ' '
		}
		return c
	}, markdown.Unescape(s))
}
