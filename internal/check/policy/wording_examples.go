package policy

import (
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/text"
)

// usersProject is a way to say "the project of someone who uses this one".
const usersProject = `(?:(?:users?|consumers?|customers?)(?:['’]s?)?|(?:their|your)(?: own)?|consuming|downstream) (?:projects?|repos?|repository|apps?|workspaces?)`

var (
	// openWords leave open whether a path is there, wherever they stand in its sentence: it is an example, yet to be made, or elsewhere.
	openWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|sample|optional(?:ly)?|may|might|would|will|planned|future|todo` +
		`|creat\w+|generat\w+|writ(?:es?|ten)|sav(?:es?|ed)|outputs?|produc\w+|emits?|wrong|bad|incorrect|upstream|repo|repository)\b` +
		`|例|创建|生成|新建|如果|不要|作成|出力|場合|생성|예시|❌`)

	// openBefore and openAfter do so only on one side of the path. "Update x for new strings" claims that x is there.
	openBefore = text.Pattern(`\b(?:new|add|not|no|never|avoid)\b|n't\b|\b(?:if|when|unless)\b[^,:]*$`)
	openAfter  = text.Pattern(`^(?:\(|(?:is|are|do|does|must|should) )(?:an? )?(?:new|not|never)\b|^\w+n't\b`)

	// otherClauseBefore and otherClauseAfter are about something other than the path: what to avoid in its favour,
	// what to add to it, or examples of what it holds.
	otherClauseBefore = text.Pattern(`^.*[,;] instead (?:edit|use|read|run|see)\b|\badd (?:\S+ ){1,4}to$`)
	otherClauseAfter  = text.Pattern(`\b(?:e\.g|for example|for instance|such as)\b.*`)

	// supposingWords set a scene, in which a path that is like no real one may be made up.
	supposingWords = text.Pattern(`\b(?:if|when|unless)\b`)

	// optionalBefore and optionalAfter say that a place need not be there.
	optionalBefore = text.Pattern(`\boptional(?:ly)?(?: \w+){0,2}[:,)]?$|^\W*optional(?:ly,?|:)(?: \w+){0,5}$|\bif (?:there is|there['’]s|you have|it finds) an?$` +
		`|\byou (?:may|can) (?:also )?(?:put|place|add|drop|create|keep)(?: \w+){0,4}$` +
		`|\b(?:if|when|where) (?:present|any|it exists|one exists|they exist)[,:)](?: \w+){0,3}$|(?:可选|任意)[^ ，、]{0,3}$`)
	optionalAfter = text.Pattern(othersAfter + `(?:[-(（—–#|:, ]|is |are )*(?:optional(?:$|[,;:.)]| [-—–|]| and\b)|(?:may|might|need) not exist\b` +
		`|(?:only )?(?:if|when|where) (?:present|any|exists|(?:it|one|they) (?:exists?|is there))\b|可选|任意)`)

	// conditionBefore and presentAfter do so together, as in "if x exists".
	conditionBefore = text.Pattern(`\b(?:if|when|whether)(?: an?| the)?$`)
	presentAfter    = text.Pattern(`^(?:(?:file|folder|directory) )?(?:exists?|is present|is there)\b`)

	// emptyAfter says that a folder has no files. Git then has no such folder.
	emptyAfter = text.Pattern(`^\W*(?:(?:it|which|folder|directory|is|currently|now|still|kept|left) )*empty(?:$|[.,;:)]| (?:for now|until|by default|at|in|on)\b)`)

	// optionalList is a heading, or the words before a list, that says so of every place in it.
	optionalList = text.Pattern(`\boptional (?:\w+ )?(?:files|folders|directories|paths|locations)\b`)

	// usersBefore and usersAfter say that a path is in the projects of this one's users.
	usersBefore = text.Pattern(`\b(?:users?|consumers?|customers?|adopters?|projects (?:that use|using)(?: \w+){1,2}) (?:(?:can|may|must|should|then|who) )?(?:creates?|adds?|puts?|places?|provides?|writes?|defines?|supply|supplies|drops?)` +
		`(?: (?:an?|their(?: own)?|own|new|local|custom|\w+ (?:in|under|at|to)|files?|·|and|or))*:?$` +
		`|\b(?:user-(?:created|provided|supplied|defined|authored|owned)(?: \w+){0,2}|(?:users?|consumers?)['’]s?(?: own)?|` + usersProject + `(?:['’]s)?)[:,]?(?: \()?$`)
	usersAfter = text.Pattern(othersAfter + `\(?(?:(?:in|at the root of) (?:the |an? |each )?` + usersProject + `|(?:is |are )?(?:(?:created|written|provided|supplied) by (?:the )?users?|user-(?:created|provided|supplied)))\b`)

	// hedgeWords allow for a path that is not there.
	hedgeWords = text.Pattern(`\b(?:may|might|optional(?:ly)?|planned|future|will be|temporary|scratch|empty|if (?:\S+ ){0,2}(?:exists?|present|available|any|needed))\b|可选|任意|선택`)

	// banWords forbid something, and so are no hedge.
	banWords = text.Pattern(`\bmay (?:not|never) (?:edit|change|modify|touch|delete|remove|commit)\b`)

	// upkeepBefore says to keep a file current, so it is there.
	upkeepBefore = text.Pattern(`\b(?:update|edit|keep)(?: the)?$`)

	// makingWords, anywhere in a sentence, tell of files that a program or the reader makes.
	makingWords = text.Pattern(`\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|sav(?:e|es|ed)|stor(?:e|es)|outputs?|put|place|drop|(?:go|goes) (?:in|into|under)|at run ?time)\b` +
		`|创建|生成|保存|输出|作成|出力|생성|저장`)

	// formatWords say that a sentence is about how to write something.
	formatWords = text.Pattern(`\b(?:formats?|syntax|notation|(?:kebab|snake|camel|pascal)[-_ ]?case|(?:relative|absolute|full) (?:file )?paths?)\b`)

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

	// serverWords put a path with a leading slash on a web site, or on some machine.
	serverWords = text.Pattern(`\b(?:get|post|put|patch|delete) ·|\b(?:urls?|endpoints?|routes?|serve[ds]|redirects?|https?|curl|site|browser|container|docker|mount(?:s|ed)?)\b`)

	// runWords, just before a script, say to run it, or bring it in as the entry of a list or a table.
	runWords = text.Pattern(`(?:^|[:：|→—>-]|\b(?:runs?|running|execute|call|invoke|use|using|with|via|by|or|and|then)(?: the)?(?: script)?|运行|执行|実行|실행)$`)

	// existsAfter and testBefore make the presence of a file something to test for.
	existsAfter = text.Pattern(othersAfter + `(?:\([^)]*\) )?(?:(?:both|all|already) )?exists?\b`)
	testBefore  = text.Pattern(`\b(?:if|whether|unless)\b`)
	// temporaryWords say that a folder holds files for a short time only.
	temporaryWords = text.Pattern(`\b(?:temporary|scratch|throwaway|ephemeral)\b`)
	// placeBefore and placeAfter make a folder the place that such words are about.
	placeBefore = text.Pattern(`\b(?:in|into|under|to|use)(?: (?:an?|the))?$`)
	placeAfter  = text.Pattern(othersAfter + `(?:is|are|holds|for)\b`)
	// startWords, just before a folder, say that paths are read from there.
	startWords = text.Pattern(`\brelative to(?: the)? ·$`)
	// deniedWords say that a name is the wrong one.
	deniedWords = text.Pattern(`\b(?:not|never|wrong|bad|incorrect|typo|instead of)\b|n't\b|❌`)
)

// giveExample reports whether the sentence or its heading is about examples.
func (w wording) giveExample() bool {
	return exampleWords().MatchString(w.sentence() + "\n" + w.heading())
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

// hedge reports whether the sentence allows for the path not being there. The words after a file more often tell what it does.
func (w wording) hedge() bool {
	before, after := w.beside()
	before = banWords().ReplaceAllString(before, "")
	return hedgeWords().MatchString(before) || !mention.HasExtension(w.Path) && hedgeWords().MatchString(after)
}

// tellOfMaking reports whether the sentence tells of making files. "Update x when you create a page" does not tell of making x.
func (w wording) tellOfMaking() bool {
	before, _ := w.beside()
	return !upkeepBefore().MatchString(before) && makingWords().MatchString(w.sentence()+"\n"+w.introduction())
}

func (w wording) sayToRead() bool { return pointingWords().MatchString(w.leadUp(w.Start)) }

func (w wording) sayMade() bool { return madeWords().MatchString(w.leadUp(w.Start)) }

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

// leaveOpen reports whether the text does not claim that what the mention names is there.
func (w wording) leaveOpen() bool {
	before, after := w.claim()
	before, after = otherClauseBefore().ReplaceAllString(before, ""), otherClauseAfter().ReplaceAllString(after, "")
	aboutHere := strings.NewReplacer("this repository", "", "this repo", "", "repository root", "", "repo root", "")
	words := aboutHere.Replace(before + " · " + after + "\n" + w.introduction())
	isOpenBeside := openBefore().MatchString(before) || openBefore().MatchString(w.condition()) || openAfter().MatchString(after)
	return isOpenBeside || openWords().MatchString(words) || w.tellOfChange()
}

// suppose reports whether the sentence, or the one that leads in to it, has a condition.
func (w wording) suppose() bool {
	before, after := w.claim()
	return supposingWords().MatchString(before + " · " + after + "\n" + w.condition())
}

// condition is the introduction, unless that only names a task, as "When testing the parser:" does.
func (w wording) condition() string {
	words := strings.Fields(w.introduction())
	if len(words) > 1 && words[0] == "when" && text.HasSuffix(words[1], "ing", "ing:") {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// claim is the words on each side of the mention that may say whether it is there. In a table, those are the ones before it in its cell.
func (w wording) claim() (before, after string) {
	before, after = w.beside()
	if strings.HasPrefix(before, "|") {
		return before[strings.LastIndexByte(before, '|')+1:], ""
	}
	return before, after
}

// sayOptional reports whether the words next to the path say that it need not be there.
func (w wording) sayOptional() bool {
	before, after := w.beside()
	if conditionBefore().MatchString(before) && presentAfter().MatchString(after) {
		return true
	}
	const longest = 80
	restOfLine := plainWords(strings.TrimLeft(w.content[w.End:max(w.End, min(w.line().End, w.End+longest))], "`"))
	isSaidBeside := optionalBefore().MatchString(before) || optionalAfter().MatchString(after) || emptyAfter().MatchString(restOfLine)
	return isSaidBeside || optionalList().MatchString(w.introduction()+"\n"+w.heading())
}

// sayUsersHaveIt reports whether the words next to the path say that the project's users make it, or have it in their own projects.
func (w wording) sayUsersHaveIt() bool {
	before, after := w.beside()
	return usersBefore().MatchString(before) || usersAfter().MatchString(after) || usersBefore().MatchString(w.introduction())
}

// testForIt reports whether the words make it a condition that the file exists.
func (w wording) testForIt() bool {
	before, after := w.beside()
	return existsAfter().MatchString(after) && testBefore().MatchString(before+"\n"+w.introduction())
}

// sayTemporary reports whether the sentence gives a folder as the place for temporary files.
func (w wording) sayTemporary() bool {
	before, after := w.beside()
	isThePlace := placeBefore().MatchString(before) || placeAfter().MatchString(after)
	return isThePlace && temporaryWords().MatchString(w.sentence())
}

func (w wording) sayPathsStartThere() bool { return startWords().MatchString(w.leadUp(w.Start)) }

// areInComment reports whether the path is in a comment of sample code that has its line to itself, as in "// app/page.tsx".
func (w wording) areInComment() bool {
	before := strings.TrimSpace(w.content[w.line().Start:w.Start])
	return w.Passage.Code && text.HasPrefix(before, "//", "#", "--")
}
