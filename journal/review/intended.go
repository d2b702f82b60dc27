package review

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

var (
	sentenceEnd = text.Pattern(`[.;!?][*_]*\s|\n\s*(?:\n|[-*+|] |\d+\. )`)
	removal     = text.Pattern(`(?i)^\W*(?:we )?(?:will )?(?:remove|delete|drop|replace|retire|rename|deprecate)\b|` +
		`\b(?:is|are|was|were|be|been)(?: now| all)?[ *]+(?:gone|removed|deleted|dropped|replaced|retired|renamed|deprecated)\b`)
	prohibition = text.Pattern(`(?i)\b(?:never|not|cannot) be\b`)
)

// callsForRemoval reports whether a decision says that a path or a name is to go. The change that took it away then only carried the decision out.
func callsForRemoval(decision, target string) bool {
	return slices.ContainsFunc(sentenceEnd().Split(decision, -1), func(sentence string) bool {
		sentence = text.Clean(sentence)
		return strings.Contains(sentence, path.Base(target)) && removal().MatchString(sentence) && !prohibition().MatchString(sentence)
	})
}
