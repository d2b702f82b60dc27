package adr

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

// role is what a heading, a label or a column stands for.
type role int

const (
	noRole role = iota
	statusRole
	dateRole
	titleRole
	numberRole
	metadataRole
	contextRole
	reasonRole
	decisionRole
	consequencesRole
)

// roleNames are the words that templates use, in lower case.
var roleNames = [...]string{
	statusRole:   "status|statut|estado|stato|статус|状态|状態|ステータス|상태",
	dateRole:     "date|created|decided|revdate|decision date|datum|fecha|data|дата|日期|日付|날짜",
	titleRole:    "title|name|titel|titre|título|标题|タイトル",
	numberRole:   "id|adr|number|no|nr|record",
	metadataRole: "metadata",
	contextRole: "context|problem|problem statement|the problem|background|motivation|issue|situation|kontext|hintergrund|contexte|contexto|contesto|" +
		"контекст|背景|上下文|コンテキスト|배경|맥락",
	reasonRole: "rationale|reason|reasons|reasoning|why|justification|begründung",
	decisionRole: "decision|the decision|decision outcome|decision made|outcome|resolution|what we decided|chosen option|chosen solution|solution|" +
		"entscheidung|décision|decisión|decisão|decisione|beslissing|решение|决策|决定|決定|決定事項|결정",
	consequencesRole: "consequences|implications|konsequenzen|conséquences|consecuencias|consequências|последствия|后果|影響|結果",
}

// roleOf reads a heading or a label, whatever numbers and marks stand around it. Of "Context and problem", the first part counts.
func roleOf(words string) role {
	words = strings.ToLower(strings.TrimFunc(words, func(c rune) bool { return !unicode.IsLetter(c) }))
	for _, joint := range [...]string{" and ", " & ", " und ", " et ", " y ", "/", " ("} {
		words, _, _ = strings.Cut(words, joint)
	}
	words = strings.TrimSpace(words)
	if words == "" {
		return noRole
	}
	return role(max(0, slices.IndexFunc(roleNames[:], func(names string) bool {
		return strings.Contains(names, words) && slices.Contains(strings.Split(names, "|"), words)
	})))
}

// statusWord opens the status of a record.
var statusWord = text.Pattern(`(?i)^\PL*(?:accepted|approved|adopted|decided|proposed|super[sc]eded|deprecated|replaced|obsolete|reverted|rejected|withdrawn|` +
	`akzeptiert|angenommen|accept[ée]e?|aceptad[oa]|aceit[oa]|принят|已?接受|已?通过|承認|採用|승인)`)
