package policy

import (
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/text"
)

var (
	// openWords leave open whether a path is there: it is an example, optional, yet to be made, or elsewhere.
	openWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|sample|if|when|unless|optional(?:ly)?|may|might|would|will|planned|future|todo|new` +
		`|creat\w+|generat\w+|writ(?:es?|ten)|sav(?:es?|ed)|outputs?|produc\w+|emits?|add|not|no|never|avoid|wrong|bad|incorrect|upstream|repo|repository)\b|n't\b` +
		`|例|创建|生成|新建|如果|作成|出力|場合|생성|❌`)

	// exampleWords make a sentence or a section one of examples.
	exampleWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|naming|files? (?:changed|modified))\b`)

	// madeWords, just before a path, say that a program or the reader makes it.
	madeWords = text.Pattern(`\b(?:creat(?:e|es|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|sav(?:e|es|ed)|outputs?|emits?|produces?)(?: (?:a|an|the|it|them|new|file|results?|to|into|in|at|as|under))* ·$`)

	// sampleWords, just before a link, say that it only shows how links are written.
	sampleWords = text.Pattern(`\b(?:example|e\.g\.|for instance|like|such as)[:,]? ·$`)

	// eachWords, just before a name, say that it is a convention for many folders or names.
	eachWords = text.Pattern(`\b(?:own|their|prefix(?:ed)?(?: with)?|(?:each|every) \w+(?:'s| has| has an?)?|(?:package|crate|module|service|plugin|skill)['’]s) ·$`)

	// showingWords bring in something that is only there to be looked at.
	showingWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|naming|(?:recommended|suggested|proposed|typical) (?:\w+ )?(?:structure|layout))\b|\blike ·$|例|예시|예:`)

	// pointingWords send the reader to a file, which must then be there even if it is an example.
	pointingWords = text.Pattern(`\b(?:see|read|look at|check|refer to|follow|copy)\b|参照|参考|참고|참조`)

	// deniedWords say that a name is the wrong one.
	deniedWords = text.Pattern(`\b(?:not|never|wrong|bad|incorrect|typo|instead of)\b|n't\b|❌`)
)

// giveExample reports whether the sentence or its heading is about examples.
func (w wording) giveExample() bool {
	return exampleWords().MatchString(w.sentence() + "\n" + w.heading())
}

// onlyShow reports whether the sentence, list or column brings the path in as an example, with no word to go and read it.
func (w wording) onlyShow() bool {
	before, _ := w.around(w.WithLabel())
	words := w.column() + "\n" + w.introduction() + "\n" + plainWords(before+"/")
	return showingWords().MatchString(words) && !pointingWords().MatchString(words)
}

// showLinkSyntax reports whether a link is itself the example, as in "Example: [a](b.md)".
func (w wording) showLinkSyntax() bool {
	return w.Form == mention.AsLink && w.Label.End > 0 && sampleWords().MatchString(w.leadUp(w.Label.Start))
}

func (w wording) sayMade() bool { return madeWords().MatchString(w.leadUp(w.Start)) }

func (w wording) sayEach() bool { return eachWords().MatchString(w.leadUp(w.Start)) }

// explainTypo reports whether the text has a reason to give a path that is not quite one that exists.
func (w wording) explainTypo() bool {
	isNoRealPath := w.giveExample() || deniedWords().MatchString(w.leadUp(w.Start))
	return isNoRealPath || w.sayMade() || w.tellOfChange()
}

// leaveOpen reports whether the text does not claim that what the mention names is there.
func (w wording) leaveOpen() bool {
	words := w.sentence()
	if strings.HasPrefix(words, "|") { // of a row, only its own cell
		words = w.leadUp(w.Start)
		words = words[strings.LastIndexByte(words, '|')+1:]
	}
	return openWords().MatchString(words+"\n"+w.introduction()) || w.tellOfChange()
}
