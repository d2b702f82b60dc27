package check

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
)

// standing is how a mention stood in its document at some earlier time.
type standing int

const (
	absent    standing = iota
	reworded           // it was there, among words that have been edited since
	amended            // with the same words around it, in a passage that has been edited since
	unchanged          // its whole passage was there
)

// before returns a document as it was just before a step, or "".
func (c *checker) before(d *document, step int) string {
	if step >= d.lineage.Born {
		return ""
	}
	content := d.Content
	if edit, changed := d.lineage.Before(step); changed {
		content, _ = c.trail.Text(edit.Old)
	} else if entry, _ := c.now.file(d.name); c.now.disk != "" && entry.ID != "" { // it may have been edited on disk
		content, _ = c.trail.Text(entry.ID)
	}
	return content
}

// stood reports whether a span's text was in its document just before a step.
func (c *checker) stood(d *document, span markdown.Span, step int) bool {
	content := c.before(d, step)
	return content == d.Content || containsPath(content, span.In(d.Content))
}

// standing is stood with how much of the text around it was there too.
func (c *checker) standing(d *document, span markdown.Span, in *mention.Passage, step int) standing {
	content := c.before(d, step)
	if content == d.Content {
		return unchanged
	}
	const mostPlaces = 50
	best, places := absent, 0
	phrase := wordingAt(d.Content, span, markdown.Span{End: len(d.Content)}, phraseReach, "\n|")
	for then := range occurrences(content, span.In(d.Content)) {
		best = max(best, reworded)
		if places++; places > mostPlaces {
			break
		}
		if old := wordingAt(content, then, markdown.Span{End: len(content)}, phraseReach, "\n|"); !old.holds(phrase) || !phrase.holds(old) {
			continue
		}
		stops := ""
		if in.Code {
			stops = "\n"
		}
		if wordingAt(content, then, markdown.Span{End: len(content)}, passageReach, stops).holds(wordingAt(d.Content, span, in.Span, passageReach, stops)) {
			return unchanged
		}
		best = amended
	}
	return best
}

// How many words on each side of a path make its phrase, and at most its passage.
const phraseReach, passageReach = 8, 400

// wording is the words on each side of a path, the nearest first. It has no paths, numbers
// or marks, so that a fix or a formatter does not count as an edit.
type wording struct{ before, after []string }

func wordingAt(content string, span, within markdown.Span, reach int, stops string) wording {
	const wordSize = 12 // bytes, with room to spare
	size := reach*wordSize + mention.LongestPath
	plain := func(s string) []string {
		return slices.DeleteFunc(strings.FieldsFunc(s, mention.EndsWord), func(word string) bool {
			return strings.ContainsAny(strings.TrimRight(word, "."), "./") || !strings.ContainsFunc(word, unicode.IsLetter)
		})
	}
	before := content[max(span.Start-size, within.Start):span.Start]
	after := content[span.End:max(min(span.End+size, within.End), span.End)]
	if end := strings.IndexAny(after, stops); end >= 0 {
		after = after[:end]
	}
	w := wording{plain(before[strings.LastIndexAny(before, stops)+1:] + "/"), plain("/" + after)}
	slices.Reverse(w.before)
	return wording{w.before[:min(len(w.before), reach)], w.after[:min(len(w.after), reach)]}
}

// holds reports whether a wording starts, on each side, with all of another.
func (w wording) holds(other wording) bool {
	starts := func(words, with []string) bool { return slices.Equal(words[:min(len(words), len(with))], with) }
	return starts(w.before, other.before) && starts(w.after, other.after)
}

// occurrences yields where a text has a path, other than as a part of a longer one.
func occurrences(content, name string) iter.Seq[markdown.Span] {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/")
	joins := func(c rune) bool { return mention.IsLetter(c) || mention.IsDigit(c) || c == '_' || c == '-' }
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

func containsPath(content, name string) bool {
	for range occurrences(content, name) {
		return true
	}
	return false
}
