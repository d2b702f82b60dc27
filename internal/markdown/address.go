package markdown

import (
	"net/url"
	"strings"

	"ctxjournal/internal/text"
)

// GitHub's Markdown and Docusaurus make a link of a bare web address, and take all up to the next space for a part of it.

var addressLead = text.Pattern(`(?i)https?://|www\.`)

func mayHoldAddress(s string) bool { return strings.Contains(s, "://") || strings.Contains(s, "www.") }

// hasBrokenAddress reports whether a word holds an address that does not parse, such as https://a.example:PORT. It stops a Docusaurus build.
func hasBrokenAddress(word string) bool {
	if !mayHoldAddress(word) {
		return false
	}
	lead := addressLead().FindStringIndex(word)
	if lead == nil {
		return false
	}
	_, err := url.Parse("//" + strings.TrimRight(word[lead[1]:], closingMarks+"]"))
	return err != nil
}

// EndAddresses puts a backslash in each bare address that runs on into a backtick or an escape.
// As a link it would swallow that mark, and set loose what the mark guards.
func EndAddresses(line string) string {
	if !mayHoldAddress(line) {
		return line
	}
	var out strings.Builder
	done := 0
	for _, piece := range Pieces(line, Span{End: len(line)}) {
		if piece.Kind != Words {
			continue
		}
		for _, lead := range addressLead().FindAllStringIndex(piece.In(line), -1) {
			end := piece.Start + lead[1]
			address, _, _ := strings.Cut(line[end:min(len(line), end+longestPiece)], " ")
			if strings.ContainsAny(address, "`\\") {
				out.WriteString(line[done:end-1] + `\`)
				done = end - 1
			}
		}
	}
	return out.String() + line[done:]
}
