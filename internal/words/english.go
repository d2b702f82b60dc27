package words

import (
	"strings"
	"sync"

	"ctxjournal/internal/text"
)

// grammarWords lists the English words that say nothing of what a note is about.
const grammarWords = `a about above across actually after again against ago all almost along already also although always am among an and
another any anymore anything are around as at back be because been before being below between both but by can circumstances could did do does doing
done down due during each e.g either else enough etc even ever every everything few first for from further had has have having he her here his
how however i i.e if in inside into is it its it's itself just last later least less let let's lets like many may maybe me might more most much must
my need needed needs next now of off on once one only onto or other others otherwise our out over own per please quite really same several shall she
should since so some something still such than that that's the their them then there there's these they thing things this those though three through to
too two under until up upon us very via vs want was way we we're we've well were what when whenever where whether which while who whose why will with
within would yet yes you your i'm i'll we'll five four second`

var grammar = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(grammarWords) {
		set[word] = true
	}
	return set
})

// IsGrammar reports whether grammarWords has a lower-case word.
func IsGrammar(word string) bool { return grammar()[word] }

// Stem takes the commonest English endings off a lower-case word, so that "caches", "cached" and "caching" meet.
// The result is always a prefix of the word.
func Stem(key string) string {
	for _, ending := range [...]string{"'s", "ies", "ied", "ing", "ed", "es", "s", "e", "y"} {
		base, found := strings.CutSuffix(key, ending)
		if !found || len(base) < 3 {
			continue
		}
		if isSingular := ending == "s" && text.HasSuffix(base, "s", "u"); isSingular { // "class", "status"
			continue
		}
		if isVerb := ending == "ing" || ending == "ed"; isVerb && endsInDoubledLetter(base) {
			return base[:len(base)-1]
		}
		return base
	}
	return key
}

// endsInDoubledLetter reports whether a verb has doubled its last letter for its ending, as in "logged" and "running".
func endsInDoubledLetter(base string) bool {
	last := base[len(base)-1]
	return len(base) > 3 && last == base[len(base)-2] && strings.IndexByte("gmnprt", last) >= 0
}
