package policy

import (
	"strings"

	"ctxjournal/internal/text"
)

// The patterns that are tied to one path match the words just before it, or those just after it.
// A dot (·) stands for another path, so that the words may cover a list.
const (
	othersAfter = `^(?:,? ?(?:and |or )?·)*,? ?(?:(?:file|folder|directory|dir|module|package|script|path|tree)s? )?(?:(?:which|that) )?`
	adverbs     = `(?:(?:now|since|also|all|both|later|already|\w+ly) )?`
)

var (
	// These say outright that the path is gone, or must not be there.
	goneBefore = text.Pattern(`\b(?:(?:not|never|n't) (?:\w+ )?(?:re-?)?(?:create|introduce|restore|add back|bring back)|there(?: is| are| was) no|there's no|no more` +
		`|(?:we|i) (?:\w+ )?(?:removed|deleted|retired|dropped))(?: (?:the|a|an|any))?(?: (?:old|new|separate|root|top-level|legacy))?(?: ·(?: and| or)?)*$` +
		`|n't (?:re-?)?(?:create|introduce|restore)(?: a| the)?$|\bno(?: separate| root| top-level| longer an?)?$|\bno longer (?:\w+ )?(?:in|under|at)(?: ·(?: and| or)?)*$` +
		`|\b(?:formerly|used to (?:be|live))(?: (?:in|at|under|called|named))?$|\b(?:renamed|moved|migrated) from$|(?:不要创建|已删除|已移除|已废弃)[:：]?$`)
	goneAfter = text.Pattern(othersAfter + `(?:(?:was|were|is|are|got|(?:has|have) ` + adverbs + `been) ` + adverbs + `(?:removed|deleted|renamed|retired|dropped|gone|replaced)` +
		`|no longer (?:exists?|ships?)|(?:is|are) no longer (?:there|present)|(?:\w+ not|never|\w+n't) (?:\w+ )?(?:exists?|be re-?(?:intro|creat|stor|add)\w+)|matches nothing)\b` +
		`|^\((?:removed|deleted|retired|gone)\b|^(?:[—–|:(-]|is) ?(?:forbidden|banned|prohibited)(?:$|[,;.)]| [—–|-])|^[^ ，、]{0,4} ?(?:已删除|已移除|已废弃|不存在|削除済|削除され|削除しまし|廃止|存在しな|삭제됨|제거됨)`)
	refusedBefore = text.Pattern(`(?:not|never|n't) (?:add|bring|put)(?: ·(?: and| or)?)*$`)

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

// These patterns may match anywhere in a sentence.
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

	// notPastWords look like those of a change, but tell what something is for, or that it stays where it is.
	notPastWords = text.Pattern(`(?:\b(?:is|are|be|gets?)|['’]s) ` + adverbs + `used to\b|\bnever (?:renamed|moved|removed|deleted)\b`)

	// conditionWords make a past tense a condition for the present.
	conditionWords = text.Pattern(`\b(?:if|when(?:ever)?|unless|once|whether|ensure|verify|make sure)\b`)

	// toldWords put a sentence in the past.
	toldWords = text.Pattern(`\b(?:was|were|had|became|used to|previously|originally|(?:has|have) been|(?:measured|observed|seen|happened) in)\b|\b(?:old|former) ·`)
)

// formerColumn is the heading of a table's column of what used to be.
var formerColumn = text.Pattern(`^(?:old|former|previous|before|was|removed|retired|deleted|original|legacy)\b|^(?:旧|原|이전)`)

// sayAbsent reports whether the words say that the thing itself is gone, or must not be there. "Sessions are dropped in x" does not.
func (w wording) sayAbsent() bool {
	before, after := w.beside()
	endsRefusal := after == "" || text.HasPrefix(after, "back", ".", ",", "or ·", "and ·") // else it is "do not add x to the bundle"
	keptOut := endsRefusal && refusedBefore().MatchString(before)
	saidGone := goneBefore().MatchString(before) || goneAfter().MatchString(after)
	return keptOut || saidGone || formerColumn().MatchString(w.column())
}

// callFormer reports whether the words give the path as one that is gone, or that something used to have.
func (w wording) callFormer() bool {
	before, after := w.beside()
	if w.sayAbsent() || formerBefore().MatchString(before) || formerAfter().MatchString(after) {
		return true
	}
	opensEntry := strings.Trim(before, "|- ") == ""
	return opensEntry && (formerList().MatchString(w.introduction()) || formerList().MatchString(w.heading()))
}

// tellOfChange reports whether the sentence, introduction, column or heading tells of anything that is gone or was changed.
func (w wording) tellOfChange() bool {
	words := notPastWords().ReplaceAllString(w.sentence()+"\n"+w.introduction(), "")
	return formerColumn().MatchString(w.column()) || goneWords().MatchString(words) || pastWords().MatchString(words+"\n"+w.heading())
}

// areInPastTense reports whether the sentence tells what once happened.
func (w wording) areInPastTense() bool {
	words := notPastWords().ReplaceAllString(w.sentence(), "")
	return !w.Passage.Code && toldWords().MatchString(words) && !conditionWords().MatchString(words)
}
