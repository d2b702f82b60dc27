package words

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// The weight of a word in a search says how much it tells about the subject. It comes from the word alone,
// because a journal of two entries cannot show that "error" is a common word.
const (
	fillerWeight      = 0.1 // "error", "use", a line number
	commonWeight      = 0.4 // "file", "server", a port number
	distinctiveWeight = 1.0 // "webhook", "Redis"
	nameWeight        = 1.5 // "useEffect", "utf8mb4"
	errorCodeWeight   = 3.0 // "EADDRINUSE", "TS2345", "SocketTimeoutException"
)

// fillerWords are in most questions and error messages. The last lines are the grammar of some languages other than English.
const fillerWords = `error err fail failure fatal panic exception warning warn info debug exit code status command line traceback recent call
use using used get got make work happen mean know tell reason problem issue wrong right way handle try see go going put take give keep good best anyone
no not never cannot can't don doesn didn isn aren wasn won couldn shouldn unable without instead s t ll re ve
le la les un une des du de et est sont dans pour pas que qui quoi sur avec ne il on ce au en par comment quand pourquoi quel quelle faut
el los las una del es por para con como cual se lo al y o os um uma da do dos das em na nao com qual
der die das den dem ein eine und ist sind nicht mit von zu im auf fur wie warum wir ich wird werden
di che non per и в не на с что как по для это из к почему`

// commonWords are the everyday words of programming, which any two notes may share by chance.
const commonWords = `access action add address allow api app application apply argument array assert assertion attempt attribute available avoid
bad base bin block body break bug build case cause change check class clean client close column come commit compile complete config configuration
connect connection contain content context correct count create current data date day default define delete deny detail dev development different
dir directory disable doc document empty enable end ensure entry environment event example execute exist expect expression false feature field file
find finish fix flag folder follow format found full function generate help home host id implement import include index init initialize input install instance
internal invalid item job key kind large lead leave length level lib library limit list load local log long look main manual map match max message method
miss mode module move name new nil node none note null number object occur ok old open operation option order output package page parameter pass path permission
place point possible process program project property provide public reach read ready receive reference refuse reject remove repo repository request require resolve
resource response result return rule run runtime script send server service set setting show side simple single size source specify src start state step
stop store string structure success support sure switch symbol system target task test text time tmp tool top true turn type undefined unexpected unknown update
user usr valid value var variable version wait write
js ts tsx jsx py rb rs md json txt com org http https www npm git bash localhost javascript foo bar
typeerror valueerror keyerror syntaxerror referenceerror runtimeerror attributeerror nameerror importerror assertionerror oserror nomethoderror
argumenterror rangeerror loaderror indexerror modulenotfounderror filenotfounderror runtimeexception nullpointerexception enoent errno`

// listedWeights holds the stems of those two lists.
var listedWeights = sync.OnceValue(func() map[string]float64 {
	weights := make(map[string]float64, 512)
	for word := range strings.FieldsSeq(commonWords) {
		weights[Stem(word)] = commonWeight
	}
	for word := range strings.FieldsSeq(fillerWords) {
		weights[Stem(word)] = fillerWeight
	}
	return weights
})

var (
	errorCode = text.Pattern(`^(?:E[A-Z]{4,}|SIG[A-Z]{3,}|[A-Z]+\d{3,}|[A-Z]\w+[A-Z]\w+(?:Error|Exception))$`)
	objectID  = text.Pattern(`^(?:0x)?[0-9a-f]{7,}$`)
)

// weightOfWord weighs a word of a script with spaces, as it was typed.
func weightOfWord(word string) float64 {
	folded := fold(word)
	if IsGrammar(folded) {
		return 0
	}
	if weight, isListed := listedWeights()[Stem(folded)]; isListed {
		return weight
	}
	startsWithDigit := text.IsDigit(word[0])
	switch length := utf8.RuneCountInString(word); {
	case length == 1, startsWithDigit && length == 2, text.HasDigit(word) && objectID().MatchString(folded):
		return fillerWeight
	case startsWithDigit:
		return commonWeight
	case word != folded && errorCode().MatchString(word):
		return errorCodeWeight
	case len(InName(word)) > 1, text.HasDigit(word) && length > 3:
		return nameWeight
	}
	return distinctiveWeight
}

// chineseGrammar lists the characters that join words or ask a question.
const chineseGrammar = "的了吗呢吧是在和怎么什为如何哪我们这那要"

// weightOfPiece weighs some neighbouring characters of a script without spaces. It takes several pieces to make a word.
func weightOfPiece(piece string) float64 {
	isGrammar := func(c rune) bool { return unicode.Is(unicode.Hiragana, c) || strings.ContainsRune(chineseGrammar, c) }
	if strings.ContainsFunc(piece, isGrammar) {
		return fillerWeight
	}
	return commonWeight
}
