package revert

import (
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// A shell leaves the \n in `git commit -m "Why.\n\nMore."` as two characters, and agents often write messages so.

// literal matches code and quoted strings, where a \n is what the author is talking about.
const literal = "(?s:```.*?```)|`[^`\n]*`|" + `\B"[^"\s]*"\B|\B'[^'\s]*'\B`

var (
	// A \n that was meant to end a line: it follows a word directly and opens a paragraph or a list item, or it stands between sentences.
	meantBreak     = text.Pattern(`\S\\n(?:(?:\\r)?\\n\S|[-*] )|[.:]\\n\p{Lu}`)
	literalText    = text.Pattern(literal)
	literalOrBreak = text.Pattern(literal + `|(?:\\r)?\\n`)
)

// withLineBreaks reads a message again with real line ends, if its author spelled them out.
func withLineBreaks(body trailer.Body) trailer.Body {
	message := body.Subject + "\n\n" + body.Prose
	if !strings.Contains(message, `\n`) || !meantBreak().MatchString(literalText().ReplaceAllString(message, "code")) {
		return body
	}
	message = literalOrBreak().ReplaceAllStringFunc(message, func(match string) string {
		if match[0] == '\\' {
			return "\n"
		}
		return match
	})
	bodies, err := trailer.Parse(message, nil)
	if err != nil {
		return body
	}
	meant := bodies[len(bodies)-1]
	if meant.Subject != body.Subject {
		body.Pull.Title = meant.Pull.Title
	}
	body.Subject, body.Prose = meant.Subject, meant.Prose
	return body
}
