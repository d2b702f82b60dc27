package policy

import (
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/text"
)

// usersProject is a way to say "the project of someone who uses this one".
const usersProject = `(?:(?:users?|consumers?|customers?)(?:['’]s?)?|(?:their|your)(?: own)?|consuming|downstream|scaffolded|generated) (?:projects?|repos?|repository|apps?|workspaces?)`

// otherRepository is a way to say "some repository other than this one".
const otherRepository = `(?:separate|external|sibling|another) (?:git |github )?repo(?:sitory)?\b`

// These patterns tell whether the text claims that a path is there, or allows for it to be absent or yet to be made.
var (
	// openWords leave open whether a path is there, wherever they stand in its sentence: it is an example, yet to be made, or elsewhere.
	openWords = text.Pattern(`\b(?:e\.g|examples?|for instance|such as|like|sample|optional(?:ly)?|may|might|would|will|planned|future|todo` +
		`|creat\w+|generat\w+|writ(?:es?|ten)|sav(?:es?|ed)|outputs?|produc\w+|emits?|wrong|bad|incorrect|forbidden|banned|prohibited|upstream|repo|repository)\b` +
		`|· (?:, )?etc\b|例|待开发|待实现|创建|生成|新建|如果|不要|作成|出力|場合|생성|예시|❌`)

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

	// localAfter says that a folder is kept out of git, before the line comes to another path.
	localAfter = text.Pattern(`^(?:· )*[^·]*(?:\b(?:not (?:committed|tracked|checked in|in git)|git-?ignored|untracked|downloaded)|不入库|不提交)(?:$|[,;.)，。）]| [-—–|])`)

	// otherRepositoryAfter and otherRepositoryHeading say that a path, or all in a section, is not kept here.
	otherRepositoryAfter   = text.Pattern(othersAfter + `\(?(?:(?:is|are|lives?) )?(?:now )?in (?:an? |the )?` + otherRepository)
	otherRepositoryHeading = text.Pattern(`\b` + otherRepository)

	// optionalList is a heading, or the words before a list, that says so of every place in it.
	optionalList = text.Pattern(`\boptional (?:\w+ )?(?:files|folders|directories|paths|locations)\b`)

	// usersBefore and usersAfter say that a path is in the projects of this one's users.
	usersBefore = text.Pattern(`\b(?:users?|consumers?|customers?|adopters?|projects (?:that use|using)(?: \w+){1,2}) (?:(?:can|may|must|should|then|who) )?(?:creates?|adds?|puts?|places?|provides?|writes?|defines?|supply|supplies|drops?)` +
		`(?: (?:an?|their(?: own)?|own|new|local|custom|\w+ (?:in|under|at|to)|files?|·|and|or))*:?$` +
		`|\b(?:user-(?:created|provided|supplied|defined|authored|owned)(?: \w+){0,2}|(?:users?|consumers?)['’]s?(?: own)?|\(?consumer (?:copy|file|folder|path)|` + usersProject + `(?:['’]s)?)[:,]?(?: \()?$`)
	usersAfter = text.Pattern(othersAfter + `\(?(?:(?:(?:lives|is|belongs) )?(?:in|at the root of) (?:the |an? |each )?` + usersProject + `|(?:is |are )?(?:(?:created|written|provided|supplied) by (?:the )?users?|user-(?:created|provided|supplied)))\b`)

	// usersColumn is the heading of a table's column of such paths.
	usersColumn = text.Pattern(`^(?:in )?(?:the |an? )?(?:` + usersProject + `|consumer\b.*\b(?:paths?|files?|cop(?:y|ies)|locations?))\b`)

	// hedgeWords allow for a path that is not there.
	hedgeWords = text.Pattern(`\b(?:may|might|optional(?:ly)?|planned|future|will be|temporary|scratch|empty|if (?:\S+ ){0,2}(?:exists?|present|available|any|needed))\b|可选|任意|선택`)

	// banWords forbid something, and so are no hedge.
	banWords = text.Pattern(`\bmay (?:not|never) (?:edit|change|modify|touch|delete|remove|commit)\b`)

	// upkeepBefore says to keep a file current, so it is there.
	upkeepBefore = text.Pattern(`\b(?:update|edit|keep)(?: the)?$`)

	// makingWords, anywhere in a sentence, tell of files that a program or the reader makes.
	makingWords = text.Pattern(`\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|sav(?:e|es|ed)|stor(?:e|es)|downloaded|outputs?|put|place|drop|(?:go|goes) (?:in|into|under)|at run ?time)\b` +
		`|创建|生成|保存|输出|作成|出力|생성|저장`)

	// madeWords, just before a path, say that a program or the reader makes it.
	madeWords = text.Pattern(`\b(?:creat(?:e|es|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|sav(?:e|es|ed)|outputs?|emits?|produces?)(?: (?:a|an|the|it|them|new|file|results?|to|into|in|at|as|under))* ·$`)

	// existsAfter and testBefore make the presence of a file something to test for.
	existsAfter = text.Pattern(othersAfter + `(?:\([^)]*\) )?(?:(?:both|all|already) )?exists?\b`)
	testBefore  = text.Pattern(`\b(?:if|whether|unless)\b`)

	// temporaryWords say that a folder holds files for a short time only.
	temporaryWords = text.Pattern(`\b(?:temporary|scratch|throwaway|ephemeral)\b`)

	// placeBefore and placeAfter make a folder the place that such words are about.
	placeBefore = text.Pattern(`\b(?:in|into|under|to|use)(?: (?:an?|the))?$`)
	placeAfter  = text.Pattern(othersAfter + `(?:is|are|holds|for)\b`)
)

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

func (w wording) sayMade() bool { return madeWords().MatchString(w.leadUp(w.Start)) }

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
	isSaidBeside := optionalBefore().MatchString(before) || optionalAfter().MatchString(after)
	isEmptyOrLocal := emptyAfter().MatchString(restOfLine) || w.IsFolder() && localAfter().MatchString(restOfLine)
	return isSaidBeside || isEmptyOrLocal || optionalList().MatchString(w.introduction()+"\n"+w.heading())
}

func (w wording) tellOfOtherRepository() bool {
	_, after := w.beside()
	return otherRepositoryAfter().MatchString(after) || otherRepositoryHeading().MatchString(w.heading())
}

// sayUsersHaveIt reports whether the words next to the path say that the project's users make it, or have it in their own projects.
func (w wording) sayUsersHaveIt() bool {
	before, after := w.beside()
	isSaidAbove := usersBefore().MatchString(w.introduction()) || usersColumn().MatchString(w.column())
	return isSaidAbove || usersBefore().MatchString(before) || usersAfter().MatchString(after)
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
