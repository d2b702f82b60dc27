package prune

import (
	"strings"
	"unicode"
)

// phrases is a list of words with commas between them, as they look in a label that labelAsWords has written out.
// So " lesson" matches at the start of a word, " rule " matches only that word, and "| done " opens a part of the label.
type phrases string

// labelWords are all the words that tell what the text under a heading or a label is. The first row that matches decides,
// so "Bugs fixed" are lessons, and "Not done" is open work.
var labelWords = []struct {
	reason Reason
	words  phrases
}{
	{StandingRule, " rule , rules , constraint, convention, principle, invariant, standing , always , never , important , guideline, preferences ," +
		" regeln , règles , reglas , regras , правила ,规则,规范,约束,约定,原则,ルール,規約,규칙"},
	{Lesson, " lesson, learned , learnt , learning , learnings , gotcha, pitfall, caveat, quirk, insight, mistake, workaround, troubleshoot, bugs , decisions ," +
		" known issue, known problem, known limit, leçon, piège, lecci, liç, erkenntnis, fallstrick, урок," +
		"教训,经验,踩坑,坑点,注意,已知问题,决策,教訓,決定事項,学び,既知の,교훈,주의"},
	{OpenWork, " todo , todos , to do , in progress , wip , next step, next session, next action, next up , next |, pending , blocked , blocker, remaining , left to ," +
		" open item, open issue, open question, open task, open work, current focus, current task, current work, not started , not done , not complete, not yet , to be done ," +
		" en cours , à faire , offen , offene , pendiente, pendente, в работе ,待办,进行中,下一步,未完,進行中,次のステップ,残タスク,フォーカス,진행 중,할 일"},
	{Transcript, " transcript , test result, test run , test output , test log , verification run , verification result, build output , build log ,测试结果,テスト結果"},
	{Finished, " completed , complete |,| done , work done , was done , finished , shipped , merged , accomplish, changelog ," +
		" terminé, erledigt , completad, concluíd, выполнено ,已完成,完了,완료"},
}

// The words that introduce a procedure, and that open the heading of one of its steps.
const (
	procedureWords phrases = " steps , procedur, process , runbook , checklist , how to , in order , deploy, release, schritte , étapes , pasos , шаги ,步骤,流程,手順,절차"
	stepWords      phrases = "| step ,| schritt ,| étape ,| paso ,| шаг ,| 步骤,| 手順"
)

// areIn reports whether a label that labelAsWords has written out holds any of the phrases.
func (list phrases) areIn(asWords string) bool {
	for phrase := range strings.SplitSeq(string(list), ",") {
		if strings.Contains(asWords, phrase) {
			return true
		}
	}
	return false
}

// longestLabel is the most bytes of a label, or of one part of a heading, whose words are read. More is a sentence about something else.
const longestLabel = 64

// labelAsWords writes a label as words in lower case, with a bar around each short part: "Phase 2 (Done)" becomes "| phase | done |".
func labelAsWords(label string) string {
	endsPart := func(c rune) bool { return strings.ContainsRune("()（）—–·:：", c) }
	asWords := "|"
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(strings.ToLower(label), " - ", ":"), endsPart) {
		if len(part) <= longestLabel {
			asWords += " " + strings.Join(strings.FieldsFunc(part, func(c rune) bool { return !unicode.IsLetter(c) }), " ") + " |"
		}
	}
	return asWords
}

// reasonByLabel returns what the words of a heading or a label say of the text below, or PlainText.
func reasonByLabel(label string) Reason {
	asWords := labelAsWords(label)
	for _, row := range labelWords {
		if row.words.areIn(asWords) {
			return row.reason
		}
	}
	return PlainText
}
