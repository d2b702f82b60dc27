package words

import (
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/text"
)

// negations are the whole words that turn what stands near them into something to avoid.
const negations = `no not never none nor cannot dont donts avoid avoided banned forbidden prohibited disallowed deprecated discouraged
obsolete unsupported unsafe harmful dangerous rejected abandoned reverted anti-pattern anti-patterns antipattern antipatterns ruled-out
bad wrong mistake mistakes
nicht nie niemals kein keine keinen verboten vermeiden pas jamais interdit interdite éviter nunca evitar prohibido não proibido non mai vietato
niet nooit не нет нельзя никогда запрещено لا ممنوع`

// negatingParts do the same anywhere in a text: endings, signs, and words of scripts that have no spaces or that join their words.
const negatingParts = `n't n’t ❌ ✗ 🚫 ⛔ 不要 不能 不得 不可 不应 不應 不用 不再 不行 不允许 不允許 禁止 禁用 严禁 嚴禁 避免 勿 弃用 废弃
ない ません 禁物 厳禁 非推奨 避け だめ ダメ 않 금지 마세요 말것 ห้าม อย่า`

var negationLists = sync.OnceValues(func() (whole, parts []string) {
	return slices.Sorted(strings.FieldsSeq(negations)), strings.Fields(negatingParts)
})

// Negates reports whether a text holds a word such as "never", "don't" or "forbidden", in one of the commonest languages.
func Negates(s string) bool {
	whole, parts := negationLists()
	s = strings.ToLower(s)
	for word := range strings.FieldsFuncSeq(s, func(c rune) bool { return !IsPart(c) && c != '-' }) {
		if _, found := slices.BinarySearch(whole, word); found {
			return true
		}
	}
	return text.ContainsAny(s, parts...)
}
