package check

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// The patterns here are tied to one path: each matches the words just before it, or those just after it.
// A dot (·) stands for another path, so that the words may cover a list.
const (
	othersAfter = `^(?:,? ?(?:and |or )?·)*,? ?(?:(?:file|folder|directory|dir|module|package|script|path|tree)s? )?(?:(?:which|that) )?`
	adverbs     = `(?:(?:now|since|also|all|both|later|already|\w+ly) )?`
)

var (
	// These say outright that the path is gone, or must not be there.
	goneBefore = text.Pattern(`\b(?:(?:not|never|n't) (?:\w+ )?(?:re-?)?(?:create|introduce|restore|add back|bring back)|there(?: is| are| was) no|there's no|no more` +
		`|(?:we|i) (?:\w+ )?(?:removed|deleted|retired|dropped))(?: (?:the|a|an|any))?(?: (?:old|new|separate|root|top-level|legacy))?(?: ·(?: and| or)?)*$` +
		`|n't (?:re-?)?(?:create|introduce|restore)(?: a| the)?$|\bno(?: separate| root| top-level| longer an?)?$` +
		`|\b(?:formerly|used to (?:be|live))(?: (?:in|at|under|called|named))?$|\b(?:renamed|moved|migrated) from$|(?:不要创建|已删除|已移除|已废弃)[:：]?$`)
	goneAfter = text.Pattern(othersAfter + `(?:(?:was|were|is|are|got|(?:has|have) ` + adverbs + `been) ` + adverbs + `(?:removed|deleted|renamed|retired|dropped|gone|replaced)` +
		`|no longer (?:exists?|ships?)|(?:is|are) no longer (?:there|present)|(?:\w+ not|never|\w+n't) (?:\w+ )?(?:exists?|be re-?(?:intro|creat|stor|add)\w+)|matches nothing)\b` +
		`|^\((?:removed|deleted|retired|gone)\b|^[^ ，、]{0,4} ?(?:已删除|已移除|已废弃|不存在|削除済|削除され|削除しまし|廃止|存在しな|삭제됨|제거됨)`)
	refusedBefore = text.Pattern(`(?:not|never|n't) (?:add|bring|put)$`)

	// These put the path in the past. Before a loss they mean something else: legacy code is code that is still there.
	formerBefore = text.Pattern(`\b(?:old|former|previous|original|legacy|obsolete|deprecated|removed|deleted|retired|dropped|renamed|moved|replace[ds]|supersede[ds]|instead of|rather than|not|was)` +
		`(?: (?:the|path|file|folder|directory|location))?:?(?: ·(?: and| or)?)*$` +
		`|\b(?:previously|originally|historically|was|were|lived)(?: (?:located|kept|defined|lived))?(?: (?:in|at|under))?:?$` +
		`|\b(?:moved|relocated|extracted|split|ported|migrated|renamed)(?: \w+)? (?:from|out of)$|(?:旧|原|原来|이전|删除|移除)[^ ，、]{0,3}$`)
	formerAfter = text.Pattern(othersAfter + `(?:(?:(?:was|were|is|are|got|has|have|had)(?: been)? )?` + adverbs +
		`(?:moved|renamed|relocated|migrated|merged|folded|split|extracted|superseded|archived|deprecated|obsolete|replaced|removed|deleted|became)|(?:is|are) now|no longer|used to)\b` +
		`|^[(—|:-]+ ?(?:now|removed|deleted|moved|renamed|old|legacy|deprecated|obsolete)\b|^(?:→|->) ·|^[^ ，、]{0,4} ?(?:已?迁移|已?重命名|已移|移動|移行|統合|이동)`)
	formerList = text.Pattern(`^[^\pL]*(?:the )?(?:old|former|previous|removed|deleted|retired|renamed|moved|legacy|obsolete|deprecated)\b` +
		`|\b(?:were|been|are) (?:removed|deleted|renamed|moved|retired|gone)$|no longer exists?$`)
)

// beside returns the words of a sentence on each side of a span, without the marks that enclose it.
func (d *document) beside(span markdown.Span, in *mention.Passage) (before, after string) {
	before, after = d.sentenceAround(span, in)
	return plainWords(strings.TrimRight(before, "`*_[(<@\"'")), plainWords(strings.TrimLeft(after, "`*_])>\"'"))
}

// saysAbsent reports whether the words at a span say that the thing itself is gone, or must not be there.
// "Sessions are dropped in x" does not.
func (d *document) saysAbsent(span markdown.Span, in *mention.Passage) bool {
	before, after := d.beside(span, in)
	keptOut := refusedBefore().MatchString(before) && strings.HasPrefix(after, "back")
	return keptOut || goneBefore().MatchString(before) || goneAfter().MatchString(after) || formerColumn().MatchString(d.column(span, in))
}

// callsFormer reports whether the text gives a mention as a path that is gone, or that something used to have.
func (d *document) callsFormer(m *mention.Mention) bool {
	before, after := d.beside(m.WithLabel(), m.Passage)
	return d.saysAbsent(m.WithLabel(), m.Passage) || formerBefore().MatchString(before) || formerAfter().MatchString(after) ||
		strings.Trim(before, "|- ") == "" && d.listsFormerPaths(m.Passage)
}

// listsFormerPaths reports whether a passage's heading or introduction says that its entries are gone.
func (d *document) listsFormerPaths(in *mention.Passage) bool {
	return formerList().MatchString(d.introduction(in)) || formerList().MatchString(plainWords(in.Heading.In(d.Content)))
}

// saysSinceLoss reports whether the text says something of a route that it did not say of that path before the path went.
func (c *checker) saysSinceLoss(r route, v verdict, says func(*document, *mention.Mention) bool) bool {
	if !says(r.doc, r.Mention) || !c.stood(r.doc, r.Span, v.removal.Step) { // else a branch wrote it, unaware of the loss
		return false
	}
	then := c.earlier(r.doc, v.removal.Step)
	saidSo := func(m *mention.Mention) bool { return m.Path == r.Path && says(then, m) }
	return !slices.ContainsFunc(then.Mentions, func(m *mention.Mention) bool { return saidSo(m) || slices.ContainsFunc(m.Inner, saidSo) })
}

func (d *document) isNearWordsOfChange(m *mention.Mention) bool {
	return d.speaksOfChange(m.Span, m.Passage)
}

// earlier scans a document as it was just before a step.
func (c *checker) earlier(d *document, step int) *document {
	content := c.before(d, step)
	if content == d.Content {
		return d
	}
	if c.lastEarlier == nil || c.lastEarlier.Content != content {
		c.lastEarlier = &document{name: d.name, File: mention.Scan(content, d.Kind)}
	}
	return c.lastEarlier
}

// effect is what the words around a proven route do to its finding.
type effect int

const (
	noEffect effect = iota
	lowers          // to a warning, with no fix: a new path could make the words false
	silences
)

// effectOfWording weighs the words around a route against what git recorded.
func (c *checker) effectOfWording(r route, v verdict, stood standing) effect {
	if v.livesOn() {
		return c.effectOnMove(r, v, stood)
	}
	return c.effectOnDeletion(r, v, stood)
}

// effectOnMove lets words silence a move only if they were written after it, and are about its path.
func (c *checker) effectOnMove(r route, v verdict, stood standing) effect {
	d := r.doc
	switch {
	case c.saysSinceLoss(r, v, (*document).callsFormer), stood == reworded && r.contrastsWith(v):
		return silences
	case d.saysAbsent(r.WithLabel(), r.Passage), r.namesConvention():
		return lowers
	case stood == reworded && d.speaksOfChange(r.Span, r.Passage):
		return lowers
	}
	return noEffect
}

// effectOnDeletion also lets older words silence a deletion, if the deletion made them true.
func (c *checker) effectOnDeletion(r route, v verdict, stood standing) effect {
	d := r.doc
	switch {
	case d.saysAbsent(r.WithLabel(), r.Passage), r.namesConvention():
		return silences
	case c.saysSinceLoss(r, v, (*document).callsFormer), c.saysSinceLoss(r, v, (*document).isNearWordsOfChange):
		return silences
	case stood == unchanged || !d.speaksOfChange(r.Span, r.Passage):
		return noEffect
	case stood == reworded || d.narrates(r.Span, r.Passage): // its editor let a tale of the past stand
		return silences
	}
	return lowers
}

// namesConvention reports whether a bare name is given as one that many folders have, as in "each package's tests/".
func (r route) namesConvention() bool {
	return !r.IsAddress() && !r.isDeep() && r.doc.saysEach(r.Span, r.Passage)
}
