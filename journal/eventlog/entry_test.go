package eventlog

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// logOf makes a log for one entry from events written as "GENERATION VERB".
func logOf(events []string) *Log {
	content := Header
	for _, ev := range events {
		generation, verb, _ := strings.Cut(ev, " ")
		content += fmt.Sprintf("- 2026-04-22 0123abcd/%s %s memory: A lesson.\n", generation, verb)
	}
	return Parse(content)
}

func TestEventsDecideTheStateInAnyOrder(t *testing.T) {
	for name, c := range map[string]struct {
		events []string
		state  State
		pinned bool
	}{
		"captured":                         {[]string{"1 captured"}, Live, false},
		"noted has no bullet":              {[]string{"1 noted"}, Pruned, false},
		"pruned":                           {[]string{"1 captured", "2 pruned"}, Pruned, false},
		"stated again":                     {[]string{"1 captured", "2 pruned", "3 captured"}, Live, false},
		"a pin outlasts a prune":           {[]string{"1 pinned", "2 pruned"}, Live, true},
		"and being stated again":           {[]string{"1 pinned", "2 captured"}, Live, true},
		"restored":                         {[]string{"1 captured", "2 retired", "3 restored"}, Live, false},
		"restored without a bullet":        {[]string{"1 noted", "2 retired", "3 restored"}, Pruned, false},
		"retiring wins a tie":              {[]string{"1 captured", "2 pinned", "2 retired"}, Retired, true},
		"generation 0 never wins":          {[]string{"0 captured", "1 retired"}, Retired, false},
		"forgotten":                        {[]string{"1 captured", "2 forgotten"}, Forgotten, false},
		"another branch cannot restore it": {[]string{"1 captured", "2 forgotten", "3 restored"}, Forgotten, false},
		"but a commit can state it anew":   {[]string{"1 captured", "2 forgotten", "3 captured"}, Live, false},
	} {
		for range 2 {
			if e := logOf(c.events).ByID["0123abcd"]; e.State != c.state || e.Pinned != c.pinned {
				t.Errorf("%s: %q gives %s, pinned %v", name, c.events, e.State, e.Pinned)
			}
			slices.Reverse(c.events)
		}
	}
}

func TestCheckFormat(t *testing.T) {
	for content, refused := range map[string]bool{
		"":     false,
		Header: false,
		Header + "- 2026-04-22 0123abcd/1 captured memory: Use - Format 2 of the feed.\n": false,
		Header + "- Format matters.\n":                                  false,
		strings.Replace(Header, "Format 1", "Format 2", 1):              true,
		strings.Replace(Header, "- Format 1", "* Format 10", 1):         true,
		strings.ReplaceAll(Header+"- Format 2: merged\n", "\n", "\r\n"): true,
	} {
		if err := CheckFormat(content); (err != nil) != refused {
			t.Errorf("%q gives %v", content, err)
		}
	}
}
