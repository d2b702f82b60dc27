package policy

import (
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
)

// wording is the text around a mention. Its methods cut out a part of that, or say what the words mean.
type wording struct {
	*mention.Mention
	content string
}

func wordsAt(file *mention.File, m *mention.Mention) wording { return wording{m, file.Content} }

func (c *Candidate) words() wording { return wordsAt(c.Doc.File, c.Mention) }

// plainWords puts a text in lower case, with a dot (·) for each path or piece of code, since names hold all sorts of words.
func plainWords(s string) string {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(s, "*", ""), "→", " → ")))
	for i, word := range words {
		if strings.ContainsAny(word, "/`") && !strings.ContainsFunc(word, mention.IsUnspaced) {
			words[i] = "·"
		}
	}
	return strings.Join(words, " ")
}

func (w wording) line() markdown.Span { return mention.LineAround(w.content, w.Span) }

// around returns the rest of a span's sentence, as written. In code, that ends with the line.
func (w wording) around(span markdown.Span) (before, after string) {
	if w.Passage.Code {
		return sentenceAround(w.content, span, mention.LineAround(w.content, span))
	}
	return sentenceAround(w.content, span, w.Passage.Span)
}

func sentenceAround(content string, span, within markdown.Span) (before, after string) {
	const longest = 400
	before = content[max(within.Start, span.Start-longest):span.Start]
	after = content[span.End:max(span.End, min(within.End, span.End+longest))]
	for _, stop := range []string{". ", ".\n", ".\r", "。", "! ", "? "} {
		if i := strings.LastIndex(strings.ReplaceAll(before, "e.g.", "e.g,"), stop); i >= 0 {
			before = before[i+len(stop):]
		}
		after, _, _ = strings.Cut(after, stop)
	}
	return before, after
}

// sentence is the mention's sentence, in plain words.
func (w wording) sentence() string {
	before, after := w.around(w.Span)
	return plainWords(before + "/" + after)
}

// beside is the plain words of the sentence on each side of the mention and its label, without the marks that enclose them.
func (w wording) beside() (before, after string) {
	before, after = w.around(w.WithLabel())
	return plainWords(strings.TrimRight(before, "`*_[(<@\"'")), plainWords(strings.TrimLeft(after, "`*_])>\"'"))
}

// leadUp is the few plain words before an offset, and a dot for what stands there.
func (w wording) leadUp(at int) string {
	const longest = 48
	return plainWords(w.content[max(w.Passage.Start, at-longest):at] + "/")
}

// introduction is the sentence that leads in to the passage's list, table or code, if one does.
func (w wording) introduction() string {
	lead := strings.TrimRight(w.Passage.Lead.In(w.content), "* ")
	if !strings.HasSuffix(lead, ":") && !strings.HasSuffix(lead, "：") {
		return ""
	}
	end := w.Passage.Lead.Start + len(lead)
	before, _ := sentenceAround(w.content, markdown.Span{Start: end, End: end}, w.Passage.Lead)
	return plainWords(before)
}

func (w wording) heading() string { return plainWords(w.Passage.Heading.In(w.content)) }

// column is the heading of the table column that the mention is in, or "".
func (w wording) column() string {
	if !w.Passage.IsRow() {
		return ""
	}
	cells := strings.Split(w.Passage.Header.In(w.content), "|")
	return plainWords(cells[min(strings.Count(w.content[w.Passage.Start:w.Start], "|"), len(cells)-1)])
}
