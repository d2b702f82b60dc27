package trailer

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

var (
	listItem = text.Pattern(`^\s*(?:[-*+•]|\d+[.)]) +`)
	// A line such as "Tests:" or "API changes:", which may head a list.
	listLabel = text.Pattern(`^\p{Lu}[\pL/ -]{0,30}:$`)
)

// withListsAsTrailers repeats a key that stands above a list before each item, so that each is a trailer.
// A list is left alone if another labelled list follows it, since there "Memory:" may name a part of the program, as "Network:" does.
func withListsAsTrailers(lines, extraKeys []string) []string {
	if !slices.ContainsFunc(lines, func(line string) bool { return listKey(line, extraKeys) != "" }) {
		return lines
	}
	lines, quoted := slices.Clone(lines), quotedLines(lines)
	for i := len(lines) - 1; i >= 0; i-- {
		if quoted[i] || !strings.HasSuffix(lines[i], ":") {
			continue
		}
		items, key := itemsBelow(lines, i), listKey(lines[i], extraKeys)
		switch {
		case len(items) == 0:
		case key == "" && listLabel().MatchString(lines[i]) && !isOwnKey(strings.TrimSuffix(lines[i], ":"), nil):
			return lines
		case key != "" && slices.ContainsFunc(items, func(item int) bool { return !isFigure(itemText(lines[item])) }):
			for _, item := range items {
				lines[item] = key + ": " + itemText(lines[item])
			}
			lines[i] = ""
		}
	}
	return lines
}

// listKey returns the key that a line holds alone, if the key may state several things. A list under "Decision:" is its reasons.
func listKey(line string, extraKeys []string) string {
	key, value, isField := cutKey(line, extraKeys)
	if !isField || value != "" || isLower(key) {
		return ""
	}
	if trailer, known := lookUp(key, extraKeys); !known || trailer.Kind == Decision || trailer.Kind == Until {
		return ""
	}
	return key
}

// itemsBelow returns the lines that open the items of the list below a line. A nested list is part of its item.
func itemsBelow(lines []string, heading int) []int {
	var items []int
	for i := heading + 1; i < len(lines); i++ {
		line := lines[i]
		isItem := listItem().MatchString(line)
		switch {
		case line == "":
		case isItem && (items == nil || indentOf(line) <= indentOf(lines[items[0]])):
			items = append(items, i)
		case items == nil || lines[i-1] == "" || opensField(line):
			return items
		}
	}
	return items
}

// opensField reports whether a line that is not empty starts at the margin, and has a key and a colon.
func opensField(line string) bool { return !isIndented(line) && strings.Contains(line+" ", ": ") }

func itemText(line string) string { return line[len(listItem().FindString(line)):] }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
