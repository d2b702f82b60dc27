package check

import (
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// isDoubtful reports whether a proven route may yet be meant. History shows that a path is gone, but not that the
// text relies on it: that takes a link or an import, or else an exact path in a plain statement about this repository.
func isDoubtful(r route, v verdict, stood standing) bool {
	d := r.doc
	_, own := under(d.reach(), v.reading.path)
	switch {
	case r.IsAddress():
		return false
	case v.guessed && !r.isDeep(): // one name matches by chance
		return true
	case d.isBeyondSkill(v.reading.path):
		return v.To == "" || v.guessed || !mention.HasExtension(r.name) || r.Form == mention.AsLeaf || d.Recounts ||
			r.isIllustration() || d.givesExample(r.Span, r.Passage) || d.speaksOfChange(r.Span, r.Passage)
	case v.To != "": // a file that lives on is still the one meant, even as an example
		return stood == reworded && (r.Form == mention.AsLeaf || r.isShorthandFor(v)) || r.Form == mention.AsSample && !d.speaksForProject()
	case !r.isDeep() && v.reading.base != "." && v.reading.base != d.reach() && (!r.isEntry() || !v.reading.loose && d.Kind == agents.Rule):
		return true // its folder is only inferred
	}
	// Whoever edited the words around it may have known of the deletion.
	return stood == reworded || v.guessed && !own || r.isIllustration() || d.narrates(r.Span, r.Passage)
}

var (
	// showingWords bring in something that is only there to be looked at.
	showingWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|naming|(?:recommended|suggested|proposed|typical) (?:\w+ )?(?:structure|layout))\b|\blike ·$|例|예시|예:`)

	// pointingWords send the reader to a file, which must then be there even if it is an example.
	pointingWords = text.Pattern(`\b(?:see|read|look at|check|refer to|follow|copy)\b|参照|参考|참고|참조`)

	// conditionWords make a past tense a condition for the present.
	conditionWords = text.Pattern(`\b(?:if|when(?:ever)?|unless|once|whether|ensure|verify|make sure)\b`)

	// toldWords put a sentence in the past.
	toldWords = text.Pattern(`\b(?:was|were|had|became|used to|previously|originally|(?:has|have) been|(?:measured|observed|seen|happened) in)\b|\b(?:old|former) ·`)
)

// isIllustration reports whether a route is in sample code, or is brought in as an example by its sentence, its list or its column.
func (r route) isIllustration() bool {
	span := r.Span
	if r.Label.End > 0 && r.Label.Start < span.Start {
		span = r.Label
	}
	before, _ := r.doc.sentenceAround(span, r.Passage)
	words := r.doc.column(r.Span, r.Passage) + "\n" + r.doc.introduction(r.Passage) + "\n" + plainWords(before+"/")
	return r.Form == mention.AsSample || showingWords().MatchString(words) && !pointingWords().MatchString(words)
}

// isEntry reports whether a route opens its list item or row, or is in a diagram or a command, and so is no remark in passing.
func (r route) isEntry() bool {
	return r.Passage.Code || r.Form == mention.AsLeaf || strings.Trim(r.doc.Content[r.Passage.Start:r.Start], " |*`") == ""
}

// narrates reports whether a span's sentence tells what once happened, which stays true when the path is gone.
func (d *document) narrates(span markdown.Span, in *mention.Passage) bool {
	words := d.sentence(span, in)
	return !in.Code && toldWords().MatchString(words) && !conditionWords().MatchString(words)
}

// isDoubtfulAbsence is isDoubtful for a route that never resolved. A skill is used on other projects, and shows what to write there.
func (r route) isDoubtfulAbsence(meant string) bool {
	if r.doc.Kind != agents.Skill {
		return false
	}
	if r.IsAddress() {
		return meant == "" && r.isIllustration()
	}
	return r.doc.isBeyondSkill(meant)
}
