package plan

import (
	"strings"

	"ctxjournal/internal/trailer"
)

// trailersOf lists all the trailers of a message. One that is too large has none, and capturing it says so.
func trailersOf(message string, extraKeys []string) []trailer.Trailer {
	bodies, _ := trailer.Parse(message, extraKeys)
	var all []trailer.Trailer
	for _, body := range bodies {
		all = append(all, body.Trailers...)
	}
	return all
}

// asMessage gives a description a subject, so that it can be read as a commit message.
func asMessage(description string) string { return "Description\n\n" + description }

// flatten makes text comparable whatever its line ends and wrapping.
func flatten(s string) string { return strings.Join(strings.Fields(s), " ") }

// quotes reports whether a message holds the opening words of a passage.
func quotes(message, passage string) bool {
	words := strings.Fields(passage)
	return len(words) > 0 && strings.Contains(flatten(message), strings.Join(words[:min(len(words), 8)], " "))
}
