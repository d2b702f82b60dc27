package revert

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

var (
	// Addresses, ids, and the numbers of pull requests and tickets: they point to a reason, and give none.
	reference   = text.Pattern(`\[[^\]]*\]\(\S*\)|https?://\S+|[\w./-]*[#!]\d+|\b[0-9a-f]{7,64}\b|\b[A-Z]{2,}-\d+\b|(?:^|\s)@[\w-]+`)
	sentenceEnd = text.Pattern(`[.!?;](?:\s+|$)|[。！；]|\s[-–—*]\s`)
	// A sentence that opens by saying that something is undone, or by adding other work to the commit.
	announcement = text.Pattern(`(?i)^(?:[+&] |\W*(?:\w+(?:\([^)]*\))?!?: )?(?:(?:this|it|we|i) (?:(?:commit|change|pr|mr|patch|will|just) )?)?` +
		`(?:revert(?:s|ed|ing)?|undo(?:es|ing)?|re-?(?:appl(?:y|ies)|adds?|lands?)|roll(?:s|ing)? ?back|back(?:s|ing)? ?out|restor(?:es?|ing)|removes?|go(?:es|ing)? back)\b)`)
	// What shows that such a sentence goes on to say why.
	cause = text.Pattern(`(?i)[^\x00-\x7f’“”→]|(?:,|\w\w\w: .*:| \() ?\pL|\b(?:because|since|as|due|so|until|after|which|that|when|while|but|instead|favou?r|not|no|never|too|` +
		`to (?:fix|avoid|prevent|stop|keep|unblock|allow|let)|caus\w+|br(?:eak|oke)\w*|fail\w*|regress\w+|crash\w*|leak\w*|flak\w+|slow\w*|bugg?y?s?|wrong\w*|un(?:stable|safe))\b|n['’]t\b`)
)

// emptyWords are those that say nothing of why: grammar, the words of reverting, and placeholders.
const emptyWords = " a an the this that these those it its is was be are we i and or of to in on for from by with as at per s " +
	"revert reverts reverted reverting undo undoes reapply rollback roll back out commit commits change changes pr prs mr pull merge request " +
	"previous last following original above below again now temporarily temporary just please see ref refs related details more context " +
	"link issue ticket discussion discussed requested fix fixes fixed fixup closes wip oops sorry todo tbd na n none reason changeset "

// Explains reports whether the words that came with a revert say why it was made. They do not if they only say its
// subject again, announce the revert, or point elsewhere.
func Explains(reason, subject string) bool {
	known := stems(subject)
	for _, sentence := range sentenceEnd().Split(reference().ReplaceAllString(reason, " "), -1) {
		onlyAnnounces := announcement().MatchString(sentence) && !cause().MatchString(withoutQuotations(sentence))
		isNew := func(stem string) bool { return !slices.Contains(known, stem) }
		if !onlyAnnounces && slices.ContainsFunc(stems(sentence), isNew) {
			return true
		}
	}
	return false
}

// HasReason reports whether the revert's author said why.
func (r *Revert) HasReason() bool { return r.Reason != "" && Explains(r.Reason, r.Subject) }

var quotation = text.Pattern(`".*"|“.*”`)

func withoutQuotations(sentence string) string { return quotation().ReplaceAllString(sentence, "") }

// stems lists the telling words of a text, less the endings by which English says the same again.
func stems(sentence string) []string {
	var found []string
	for _, word := range words.ForSearch(strings.ToLower(sentence)) {
		if strings.Contains(emptyWords, " "+word+" ") || !strings.ContainsFunc(word, unicode.IsLetter) {
			continue
		}
		for _, ending := range [...]string{"ing", "ed", "s", "e"} {
			word = strings.TrimSuffix(word, ending)
		}
		found = append(found, word)
	}
	return found
}
