package policy

import (
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/text"
)

// These patterns tell why the text gives a path: as an example, to be read or run, or as a place.
var (
	// formatWords say that a sentence is about how to write something.
	formatWords = text.Pattern(`\b(?:formats?|syntax|notation|(?:kebab|snake|camel|pascal)[-_ ]?case|(?:relative|absolute|full) (?:file )?paths?)\b`)

	// exampleWords make a sentence or a section one of examples.
	exampleWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|naming|files? (?:changed|modified))\b`)

	// sampleWords, just before a link, say that it only shows how links are written.
	sampleWords = text.Pattern(`\b(?:example|e\.g\.|for instance|like|such as)[:,]? ·$`)

	// eachWords, just before a name, say that it is a convention for many folders or names.
	eachWords = text.Pattern(`\b(?:own|their|prefix(?:ed)?(?: with)?|(?:each|every) \w+(?:'s| has| has an?)?|(?:package|crate|module|service|plugin|skill)['’]s) ·$`)

	// showingWords bring in something that is only there to be looked at.
	showingWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|naming|(?:recommended|suggested|proposed|typical) (?:\w+ )?(?:structure|layout))\b|\blike ·$|(?m:^\W*(?:good|bad): ·$)|例|예시|예:`)

	// pointingWords send the reader to a file, which must then be there even if it is an example.
	pointingWords = text.Pattern(`\b(?:see|read|look at|check|refer to|follow|copy)\b|参照|参考|참고|참조`)

	// serverWords put a path with a leading slash on a web site, or on some machine.
	serverWords = text.Pattern(`\b(?:get|post|put|patch|delete) ·|\b(?:urls?|endpoints?|routes?|serve[ds]|redirects?|https?|curl|site|browser|container|docker|mount(?:s|ed)?)\b`)

	// runWords, just before a script, say to run it, or bring it in as the entry of a list or a table.
	runWords = text.Pattern(`(?:^|[:：|→—>-]|\b(?:runs?|running|execute|call|invoke|use|using|with|via|by|or|and|then)(?: the)?(?: script)?|运行|执行|実行|실행)$`)

	// startWords, just before a folder, say that paths are read from there.
	startWords = text.Pattern(`\brelative to(?: the)? ·$`)

	// deniedWords say that a name is the wrong one.
	deniedWords = text.Pattern(`\b(?:not|never|wrong|bad|incorrect|typo|instead of)\b|n't\b|❌`)
)

// giveExample reports whether the sentence or its heading is about examples.
func (w wording) giveExample() bool {
	return exampleWords().MatchString(w.sentence() + "\n" + w.heading())
}

func (w wording) areUnderExamples() bool {
	return text.HasPrefix(strings.TrimLeft(w.heading(), "# "), "naming", "example")
}

// hintAtExample is giveExample, unless the text sends the reader to the path, as in "For an example, see x".
func (w wording) hintAtExample() bool { return w.giveExample() && !w.sayToRead() }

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

// showFormat reports whether the sentence is about how to write something, and gives the path as an example of that.
func (w wording) showFormat() bool {
	before, _ := w.beside()
	return w.onlyShow() && formatWords().MatchString(before) || text.HasSuffix(before, "relative paths", "absolute paths")
}

func (w wording) sayToRead() bool { return pointingWords().MatchString(w.leadUp(w.Start)) }

func (w wording) sayEach() bool { return eachWords().MatchString(w.leadUp(w.Start)) }

func (w wording) sayToRun() bool {
	before, _ := w.beside()
	return runWords().MatchString(before)
}

func (w wording) tellOfServer() bool {
	return serverWords().MatchString(w.sentence() + "\n" + w.column() + "\n" + w.heading())
}

// explainTypo reports whether the text has a reason to give a path that is not quite one that exists.
func (w wording) explainTypo() bool {
	isNoRealPath := w.giveExample() || deniedWords().MatchString(w.leadUp(w.Start))
	return isNoRealPath || w.sayMade() || w.tellOfChange()
}

func (w wording) sayPathsStartThere() bool { return startWords().MatchString(w.leadUp(w.Start)) }

// areInComment reports whether the path is in a comment of sample code that has its line to itself, as in "// app/page.tsx".
func (w wording) areInComment() bool {
	before := strings.TrimSpace(w.content[w.line().Start:w.Start])
	return w.Passage.Code && text.HasPrefix(before, "//", "#", "--")
}

// areQuoted reports whether the path is in a block quotation.
func (w wording) areQuoted() bool {
	return strings.HasPrefix(strings.TrimSpace(w.line().In(w.content)), ">")
}
