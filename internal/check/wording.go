package check

import (
	"regexp"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

var (
	// goneWords say that something is gone, or must not be there.
	goneWords = text.Pattern(`\b(?:(?:was|were|been|is|are|got|now) (?:\w+ )?(?:removed|deleted|renamed|retired|dropped|gone|replaced)` +
		`|no longer (?:exists?|there|present|ships?)|(?:not|never|n't) (?:\w+ )?exists?|formerly|used to (?:be|live)|(?:renamed|moved|migrated) from` +
		`|(?:not|never|n't) (?:\w+ )?(?:re-?)?(?:create|introduce|restore|add back)|there(?: is|'s| are) no|no more|matches nothing)\b|\bno (?:\w+ )?·|\((?:removed|deleted|retired|gone)\b` +
		`|\b(?:we|i) (?:\w+ )?(?:removed|deleted|retired|dropped) (?:the )?·|(?:not|never|n't) (?:add|bring|put) · back|(?:not|never|n't) be re-?(?:intro|creat|stor|add)` +
		`|已删除|已移除|已废弃|不存在|不要创建|削除済|削除され|削除しまし|廃止|存在しな|삭제됨|제거됨`)

	// pastWords tell of a change. They count only in a line that was written or edited once the path was gone.
	pastWords = text.Pattern(`\b(?:remov(?:ed|al)|delet(?:ed|ion)|renam(?:ed|e)|retire(?:d|ment)|dropped|gone|replac(?:ed|es)|supersede[ds]|moved|relocated|migrat(?:ed|ion)` +
		`|extracted|split|merged|folded|consolidated|absorbed|archived|deprecated|obsolete|legacy|old|former|previous(?:ly)?|original(?:ly)?|historical(?:ly)?` +
		`|no longer|used to|was|were|had|instead of|rather than)\b` +
		`|删除|移除|废弃|迁移|重命名|旧|原来|削除|廃止|移動|移行|統合|삭제|제거|이동|이전`)

	// openWords leave open whether a path is there: it is an example, optional, yet to be made, or elsewhere.
	openWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|sample|if|when|unless|optional(?:ly)?|may|might|would|will|planned|future|todo|new` +
		`|creat\w+|generat\w+|writ(?:es?|ten)|sav(?:es?|ed)|outputs?|produc\w+|emits?|add|not|no|never|avoid|wrong|bad|incorrect|upstream|repo|repository)\b|n't\b` +
		`|例|创建|生成|新建|如果|作成|出力|場合|생성|❌`)

	exampleWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|naming|files? (?:changed|modified))\b`)

	// madeWords, just before a path, say that a program or the reader makes it.
	madeWords = text.Pattern(`\b(?:creat(?:e|es|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|sav(?:e|es|ed)|outputs?|emits?|produces?)(?: (?:a|an|the|it|them|new|file|results?|to|into|in|at|as|under))* ·$`)

	// sampleWords, just before a link, say that it only shows how links are written.
	sampleWords = text.Pattern(`\b(?:example|e\.g\.|for instance|like|such as)[:,]? ·$`)

	// eachWords, just before a name, say that it is a convention for many folders or names.
	eachWords = text.Pattern(`\b(?:own|their|prefix(?:ed)?(?: with)?|(?:each|every) \w+(?:'s| has| has an?)?|(?:package|crate|module|service|plugin|skill)['’]s) ·$`)

	placeholderName = text.Pattern(`(?:^|[/._-])(?:foo|bar|baz|xxx+|XXX+|xyz|abc|N{2,}|YYYY|x|X|[Mm]y|[Yy]our|[Ss]ome|[Ee]xample|[Ss]ample|name|NAME|file|filename|url|URL|link|path|new|other|specific)(?:$|[/._A-Z-])|\[|[a-z](?:Name|Here)\b|20\d\d-\d\d|/_test\.`)
)

// sentence returns the words around a span, in lower case. Code and paths are blanked, since names hold all sorts of words.
func (d *document) sentence(span markdown.Span, in *mention.Passage) string {
	before, after := d.sentenceAround(span, in)
	return plainWords(before + "/" + after)
}

// sentenceAround returns the rest of a span's sentence, as written.
func (d *document) sentenceAround(span markdown.Span, in *mention.Passage) (before, after string) {
	const reach = 400
	around := in.Span
	if in.Code {
		around = mention.LineAround(d.Content, span)
	}
	before, after = d.Content[max(around.Start, span.Start-reach):span.Start], d.Content[span.End:max(span.End, min(around.End, span.End+reach))]
	for _, stop := range []string{". ", ".\n", ".\r", "。", "! ", "? "} {
		if i := strings.LastIndex(strings.ReplaceAll(before, "e.g.", "e.g,"), stop); i >= 0 {
			before = before[i+len(stop):]
		}
		after, _, _ = strings.Cut(after, stop)
	}
	return before, after
}

func plainWords(s string) string {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(s, "*", "")))
	for i, word := range words {
		if strings.ContainsAny(word, "/`") && !strings.ContainsFunc(word, mention.IsUnspaced) {
			words[i] = "·"
		}
	}
	return strings.Join(words, " ")
}

// introduction is the sentence that leads in to a passage's list, table or code, if one does.
func (d *document) introduction(in *mention.Passage) string {
	lead := strings.TrimRight(in.Lead.In(d.Content), "* ")
	if !strings.HasSuffix(lead, ":") && !strings.HasSuffix(lead, "：") {
		return ""
	}
	end := in.Lead.Start + len(lead)
	before, _ := d.sentenceAround(markdown.Span{Start: end, End: end}, &mention.Passage{Span: in.Lead})
	return plainWords(before)
}

// speaksOfChange reports whether a span's sentence, introduction or heading tells of anything that is gone or was changed.
func (d *document) speaksOfChange(span markdown.Span, in *mention.Passage) bool {
	words := d.sentence(span, in) + "\n" + d.introduction(in)
	if formerColumn().MatchString(d.column(span, in)) {
		return true
	}
	words = strings.NewReplacer("never renamed", "", "never moved", "", "never removed", "", "never deleted", "").Replace(words)
	return goneWords().MatchString(words) || pastWords().MatchString(words+"\n"+plainWords(in.Heading.In(d.Content)))
}

// formerColumn is the heading of a table's column of what used to be.
var formerColumn = text.Pattern(`^(?:old|former|previous|before|was|removed|retired|deleted|original|legacy)\b|^(?:旧|原|이전)`)

// column is the heading of the table column that a span is in, or "".
func (d *document) column(span markdown.Span, in *mention.Passage) string {
	if in.Header.End == 0 {
		return ""
	}
	cells := strings.Split(in.Header.In(d.Content), "|")
	return plainWords(cells[min(strings.Count(d.Content[in.Start:span.Start], "|"), len(cells)-1)])
}

func (d *document) givesExample(span markdown.Span, in *mention.Passage) bool {
	return exampleWords().MatchString(d.sentence(span, in) + "\n" + plainWords(in.Heading.In(d.Content)))
}

// leadUp is the words just before a span, and the span blanked.
func (d *document) leadUp(span markdown.Span, in *mention.Passage) string {
	const reach = 48
	return plainWords(d.Content[max(in.Start, span.Start-reach):span.Start] + "/")
}

func (d *document) saysMade(span markdown.Span, in *mention.Passage) bool {
	return madeWords().MatchString(d.leadUp(span, in))
}

// makes reports whether a document says anywhere that a path gets made.
func (d *document) makes(name string) bool {
	made, known := d.made[name]
	if !known {
		made = slices.ContainsFunc(d.Mentions, func(m *mention.Mention) bool { return m.Path == name && d.saysMade(m.Span, m.Passage) })
		d.made[name] = made
	}
	return made
}

// showsSyntax reports whether a link is itself the example, as in "Example: [a](b.md)".
func (d *document) showsSyntax(m *mention.Mention) bool {
	return m.Form == mention.AsLink && m.Label.End > 0 && sampleWords().MatchString(d.leadUp(m.Label, m.Passage))
}

func (d *document) saysEach(span markdown.Span, in *mention.Passage) bool {
	return eachWords().MatchString(d.leadUp(span, in))
}

// deniedWords say that a name is the wrong one.
var deniedWords = text.Pattern(`\b(?:not|never|wrong|bad|incorrect|typo|instead of)\b|n't\b|❌`)

// explainsSlip reports whether the text has a reason to give a path that is not quite one that exists.
func (d *document) explainsSlip(span markdown.Span, in *mention.Passage) bool {
	return d.givesExample(span, in) || d.saysMade(span, in) || deniedWords().MatchString(d.leadUp(span, in)) || d.speaksOfChange(span, in)
}

// leavesOpen reports whether the text does not claim that what a span names is there.
func (d *document) leavesOpen(span markdown.Span, in *mention.Passage) bool {
	words := d.sentence(span, in)
	if strings.HasPrefix(words, "|") { // of a row, only its own cell
		words = d.leadUp(span, in)
		words = words[strings.LastIndexByte(words, '|')+1:]
	}
	return openWords().MatchString(words+"\n"+d.introduction(in)) || d.speaksOfChange(span, in)
}

func compileWording() {
	for _, pattern := range []func() *regexp.Regexp{goneWords, pastWords, openWords, exampleWords, madeWords, eachWords, placeholderName, formerColumn} {
		pattern()
	}
}
