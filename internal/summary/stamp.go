package summary

import (
	"slices"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// A stamp is an opening that many notes share, and that says nothing of their topics: a tag, or a session's date.

// minStamps is how many notes must open alike before their opening counts as a stamp.
const minStamps = 3

var openingTag = text.Pattern(`^\[\pL[\pL\pN -]+\] `)

// sharedTag returns the tag that all the notes have, such as "[Codex] ". Their line says it once, in its label.
func sharedTag(notes []*Note) string {
	if len(notes) < minStamps {
		return ""
	}
	tag := openingTag().FindString(readPlain(notes[0].Text).words)
	if slices.ContainsFunc(notes, func(n *Note) bool { return !strings.Contains(n.Text, tag) }) {
		return ""
	}
	return tag
}

// withoutStamps reads notes that stand side by side. It drops their line's tag, and the opening that only says when
// in a run of headings such as "Session 2026-05-17 evening — Audit of the cache".
func withoutStamps(notes []*Note, tag string) []plainText {
	texts, stamped := make([]plainText, len(notes)), map[string][]int{}
	rests := make([]string, len(notes))
	for i, n := range notes {
		texts[i] = readPlain(n.Text)
		texts[i].words = strings.TrimPrefix(texts[i].words, tag)
		if n.Kind != Heading {
			continue
		}
		if stamp, rest, found := cutDatedOpening(texts[i].words); found {
			firstWord, _, _ := strings.Cut(stamp, " ")
			stamped[firstWord], rests[i] = append(stamped[firstWord], i), rest
		}
	}
	for _, run := range stamped {
		if len(run) < minStamps {
			continue
		}
		for _, i := range run {
			texts[i].words = rests[i]
		}
	}
	return texts
}

// shortOpening is a few words with no code in them, the mark that ends them, and the rest of a heading.
var shortOpening = text.Pattern(`^([^\x01]{10,50}?)(?: [-–—] |: |：)(.*\pL.*)$`)

// cutDatedOpening cuts a heading after a first clause that has a date and little else.
func cutDatedOpening(heading string) (opening, rest string, found bool) {
	parts := shortOpening().FindStringSubmatch(heading)
	if parts == nil || strings.Count(parts[1], "(") != strings.Count(parts[1], ")") {
		return "", "", false
	}
	_, undated, isDated := dates.Cut(parts[1])
	return parts[1], parts[2], isDated && countWords(undated) <= fewWords && !words.Negates(undated)
}
