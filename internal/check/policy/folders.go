package policy

import (
	"path"

	"ctxjournal/internal/text"
)

// folderExceptions are for a route whose folder is itself the answer.
var folderExceptions = []Exception{
	{
		ID:      "place-for-new-files",
		Why:     "A route with words such as \"add\", \"put\" or \"layout\" says where new work goes.",
		Effect:  Silence,
		Rules:   folders,
		Applies: func(c *Candidate) bool { return c.words().sayWhereToPut() },
	},
	{
		ID:     "folder-of-records",
		Why:    "The journal's folder, or one of decision records, is there to be searched.",
		Effect: Silence,
		Rules:  folders,
		Applies: func(c *Candidate) bool {
			return c.Destination() == path.Dir(c.policy.settings.Log) || isRecord(c.Destination()+"/", c.policy.settings)
		},
	},
}

var placingWords = text.Pattern(`\b(?:new|add(?:ing)?|creat\w+|put|place[ds]?|placement|go(?:es)? (?:in|into|under|to)|where\b.*\bgo(?:es)?|belongs?|sav(?:e|ing)|stor(?:e|ing)|writ(?:e|ing)` +
	`|structure|layout|organi[sz]ation|conventions?)\b|^\W*(?:yes|no)\b|新建|新增|添加|放在|放到|存放|追加|配置先|新規|작성|추가`)

// sayWhereToPut reports whether the line before a route, its lead-in or its heading is about placing new work.
func (w wording) sayWhereToPut() bool {
	line := w.content[max(w.line().Start, w.Start-300):w.Start]
	return placingWords().MatchString(plainWords(line) + "\n" + plainWords(w.Passage.Lead.In(w.content)) + "\n" + w.heading())
}
