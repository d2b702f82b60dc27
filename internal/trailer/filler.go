package trailer

import (
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

// Placeholder stands for the lesson in the instructions that agents are given.
const Placeholder = "the lesson and its reason"

// The parts of a value that says that nothing was learned.
const (
	remark        = `(?: ?\([^()]*\)\.?|(?: ?[–—]| --? |[;.] ).*)`
	nothingWords  = `none|nothing|not applicable|no changes?|no (?:new |durable |notable )*(?:lessons?|memory|memories|learnings?|entry|entries)`
	nothingDetail = ` (?:new|notable|durable|learned|needed|required|necessary|here|changes?|updates?|added|recorded|this time|` +
		`(?:for|from|in) this (?:commit|change|pr|task)|(?:to|worth) (?:add|note|noting|record|remember|save|report)(?:ing)?)`
)

var (
	none           = text.Pattern(`(?i)^[(_*\[]*(?:none|n/a)(?:[.)_*\]]*|` + remark + `|[,:](?: [\w-]+){1,3}\.?|[,:] (?:just|only|purely|routine|trivial) .*)$`)
	nothingLearned = text.Pattern(`(?i)^[(_*\[]*(?:` + nothingWords + `)(?:` + nothingDetail + `)*(?:[.)_*\]]*|` + remark + `)$`)
	standIn        = text.Pattern(`(?i)^[<(_*\["]*(?:nil|null|na|text|lesson|n\.a|no|tbd|todo|skip|skipped|unchanged|` + Placeholder + `)[>.)_*\]"]*$|^<[\w ]+>\.?$`)
)

// isNone reports whether a value says that the commit is to have no entry.
func isNone(value string) bool { return mayBeFiller(value) && none().MatchString(value) }

// isFiller reports whether a value holds no lesson: it says that there is none, is a placeholder, or has no words.
func isFiller(value string) bool {
	if !hasWords(value) {
		return true
	}
	value = strings.Trim(value, "`\"'")
	if !mayBeFiller(value) {
		return false
	}
	return isNone(value) || nothingLearned().MatchString(value) || standIn().MatchString(value)
}

// mayBeFiller is a quick test, which spares most lessons the patterns.
func mayBeFiller(value string) bool {
	opening := strings.ToLower(strings.TrimLeft(value, `(_*["`))
	return text.HasPrefix(opening, "<", "n", "tbd", "todo", "skip", "unchanged", "text", "lesson", Placeholder)
}

func hasWords(value string) bool {
	return strings.ContainsFunc(value, func(c rune) bool { return unicode.In(c, unicode.L, unicode.N, unicode.So) })
}
