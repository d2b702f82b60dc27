package evidence

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// TextChange is how much the text around a route has been edited since some earlier time.
type TextChange int

// The changes, from the largest to none.
const (
	Added     TextChange = iota // the route was not there
	Reworded                    // the words next to it have been edited
	Amended                     // they are the same, but its passage has been edited
	Unchanged                   // its whole passage was there
)

// How many words on each side of a path make its phrase, and at most its passage.
const phraseWords, passageWords = 8, 400

// TextChangeSince compares the text around a route with what its document had just before a step.
func (h *History) TextChangeSince(r resolve.Route, step int) TextChange {
	now, then := r.Doc.Content, h.documentBefore(r.Doc, step)
	if then == now {
		return Unchanged
	}
	passageEnds := ""
	if r.Passage.Code {
		passageEnds = "\n"
	}
	const mostPlaces = 50
	best, places := Added, 0
	phrase := wordsAround(now, r.Span, markdown.Span{End: len(now)}, phraseWords, "\n|")
	whole := markdown.Span{End: len(then)}
	for place := range occurrences(then, r.Written()) {
		best, places = max(best, Reworded), places+1
		if places > mostPlaces {
			break
		}
		if old := wordsAround(then, place, whole, phraseWords, "\n|"); !old.startsWith(phrase) || !phrase.startsWith(old) {
			continue
		}
		passage := wordsAround(now, r.Span, r.Passage.Span, passageWords, passageEnds)
		if wordsAround(then, place, whole, passageWords, passageEnds).startsWith(passage) {
			return Unchanged
		}
		best = Amended
	}
	return best
}

// surroundings is the words on each side of a path, the nearest first. It has no paths, numbers
// or marks, so that a fix or a formatter does not count as an edit.
type surroundings struct{ before, after []string }

// wordsAround takes up to so many words on each side of a span, as far as the nearest of some characters.
func wordsAround(content string, span, within markdown.Span, most int, ends string) surroundings {
	const wordSize = 12 // bytes, with room to spare
	size := most*wordSize + mention.LongestPath
	plain := func(s string) []string {
		return slices.DeleteFunc(strings.FieldsFunc(s, mention.EndsWord), func(word string) bool {
			return strings.ContainsAny(strings.TrimRight(word, "."), "./") || !strings.ContainsFunc(word, unicode.IsLetter)
		})
	}
	before := content[max(span.Start-size, within.Start):span.Start]
	after := content[span.End:max(min(span.End+size, within.End), span.End)]
	if end := strings.IndexAny(after, ends); end >= 0 {
		after = after[:end]
	}
	s := surroundings{plain(before[strings.LastIndexAny(before, ends)+1:] + "/"), plain("/" + after)}
	slices.Reverse(s.before)
	return surroundings{s.before[:min(len(s.before), most)], s.after[:min(len(s.after), most)]}
}

// startsWith reports whether each side starts with all of the other's words on that side.
func (s surroundings) startsWith(other surroundings) bool {
	starts := func(words, with []string) bool { return slices.Equal(words[:min(len(words), len(with))], with) }
	return starts(s.before, other.before) && starts(s.after, other.after)
}

// occurrences yields where a text has a path, other than as a part of a longer one.
func occurrences(content, name string) iter.Seq[markdown.Span] {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/")
	joins := func(c rune) bool { return text.IsAlphanumeric(c) || c == '_' || c == '-' }
	return func(yield func(markdown.Span) bool) {
		for at := 0; name != ""; at++ {
			next := strings.Index(content[at:], name)
			if next < 0 {
				return
			}
			at += next
			last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(content[:at], "./_"))
			first, _ := utf8.DecodeRuneInString(strings.TrimLeft(content[at+len(name):], "._"))
			if !joins(last) && !joins(first) && !yield(markdown.Span{Start: at, End: at + len(name)}) {
				return
			}
		}
	}
}

// ContainsPath reports whether a text has a path, other than as a part of a longer one.
func ContainsPath(content, name string) bool {
	for range occurrences(content, name) {
		return true
	}
	return false
}
