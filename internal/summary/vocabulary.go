package summary

import (
	"strings"
	"sync"

	"ctxjournal/internal/words"
)

// negators are the words that turn what stands near them into something to avoid.
const negators = `no not never none nor neither cannot without avoid avoids avoided avoiding instead rather unless
dont doesnt cant wont shouldnt mustnt isnt stop stopped ban bans banned forbid forbids forbidden prohibit prohibited
disallow disallowed deprecate deprecated discourage discouraged obsolete unsupported unsafe insecure harmful dangerous
remove removed drop dropped disable disabled skip replace replaced reject rejected abandon abandoned refuse refused
refrain beware anti-pattern anti-patterns antipattern antipatterns donts ruled ruled-out off-limits prefer bad wrong
mistake mistakes illegal except away steer
nicht nie niemals kein keine keinen verboten pas jamais interdit éviter nunca evitar não не нет нельзя никогда ❌ 🚫 ⛔`

// measures say nothing without the number before them. Plurals need no list.
const measures = "kb mb gb tb kib mib gib byte bit px hz sec min minute hour day week month year percent"

// fillers are the words that every commit and status line uses.
const fillers = `add added adding adds allow allowed allows applied apply attempt better bug bugs bump cause caused causes change changed changes changing check chore
clean cleanup closed commit commits complete completed correct correctly create created current currently define deployed ensure feat feature fix fixed
fixes fixing found get gets getting give gives go goes going good got handle handles handling implement implemented improve improved improvement improvements
include includes initial introduce introduced issue issues keep keeps kept make makes making made merge merged minor misc move moved new note notes
old pass phase pr prs proper properly provide pull put re-add reapply recent refactor resolved return returns revert reverted reverting reverts run runs said say
says see seems set sets shipped show simplify status summary support take takes today try turn update updated updates updating use used uses using
wip work worked working works accomplished earlier previous branch main master todo unused unnecessary
january february march april june july august september october november december`

// hanNegators and hanFillers do the same for scripts without spaces. They are matched anywhere, longest first,
// so the fillers leave out the characters that are as often half of a word.
const (
	hanNegators = `不 别 別 勿 莫 禁止 禁用 严禁 嚴禁 避免 无 無 未 没 沒 拒绝 拒絕 停止 停用 弃用 棄用 废弃 廢棄 移除 切忌 杜绝 放弃 而非 并非 ` +
		`ない なく ません ずに せず べからず 避け 禁物 厳禁 非推奨 廃止 やめ だめ ダメ 駄目 控え るな うな すな くな 代わり ではなく`
	hanFillers = `的 了 和 与 與 及 或 以及 并且 但是 因为 所以 因此 如果 为了 通过 根据 针对 对于 关于 继续 已经 现在 当前 再次 以后 之后 之前 ` +
		`完成 修复 修復 修正 新增 增加 添加 更新 修改 实现 實現 调整 解决 使用 采用 支持 补充 确认 确定 进行 需要 必须 应该 可以 改为 改用 导致 用于 生成 提供 统一为 ` +
		`问题 一个 这个 我们 所有 必ず 場合 対応 追加 変更 必要 利用`
	hanOpeners = "在已将將并並把对从请請要由仅均也都是为" // fillers only at the start of a run
	hanPlain   = "特别 区别 分别 类别 级别 识别 性别 特別 区別 識別 種別 個別 别名 不同 未来 无线 無線 無料 提及 涉及 目的 参与 少ない"
	particles  = "はがをにでとのへもや"
)

// hangulNegators are matched inside a word.
const hangulNegators = "않 금지 없 말것 마세요 마십시오 마라 말고 말라 안됨 안된 피하 피할 못"

var vocabulary = sync.OnceValue(func() map[string]kind {
	known := map[string]kind{}
	for _, list := range []struct {
		words string
		kind  kind
	}{{words.Grammar, filler}, {fillers, filler}, {hanFillers, filler}, {hanPlain, word}, {negators, negator}, {hanNegators, negator}, {"말 안", negator}} {
		for w := range strings.FieldsSeq(list.words) {
			known[w] = list.kind
		}
	}
	return known
})
