package codename

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// newNameOf returns what one change to a file plainly renamed a name to, or "". A line that had the name must be there again,
// with a name that is new to the file in its place. That alone may be chance, so either the two names are alike and
// what follows or most of the other lines agree, or the name was declared and its body is unchanged.
func newNameOf(name string, role Role, before, after string) string {
	old, current := linesOf(before), linesOf(after)
	var newName string
	var lines, rewritten int
	var goesOnAlike, hasSameBody bool
	for i, line := range old {
		start := indexWord(line.text, name)
		if start < 0 {
			continue
		}
		lines++
		for j, other := range current {
			found := nameInPlace(line.text, start, name, other.text)
			if found == "" || found == name || HasWord(before, found) {
				continue
			}
			if newName != "" && newName != found {
				return ""
			}
			newName, rewritten = found, rewritten+1
			isAlike, isSame := compareWhatFollows(old[i:], current[j:])
			isListItem := strings.Trim(line.text, `"',- `) == name // any other item could take its place
			goesOnAlike = goesOnAlike || isAlike && !isListItem
			hasSameBody = hasSameBody || isSame && declares(line.text[:start], line.text[start+len(name):])
		}
	}
	isEverywhere := rewritten > 1 && 2*rewritten > lines
	looksRenamed := areAlike(name, newName) && (goesOnAlike || isEverywhere) && !changesLibrary(name, newName, old, current)
	isRenamed := looksRenamed || role == Declared && hasSameBody
	isSetting := role == Keyed || name == strings.ToUpper(name)
	if !isRenamed || isNegative(name) != isNegative(newName) || isSetting && changesSubject(name, newName) {
		return ""
	}
	return newName
}

// changesSubject reports whether two settings are the same setting of different things, as STRIPE_API_KEY and PADDLE_API_KEY are.
// A setting's subject is its first word, after any that only switch it on or expose it.
func changesSubject(name, newName string) bool {
	fromSubject := func(name string) []string {
		all := words.InName(name)
		for len(all) > 1 && slices.Contains([]string{"use", "enable", "with", "next", "public", "vite", "react", "app", "expo"}, all[0]) {
			all = all[1:]
		}
		return all
	}
	ours, theirs := fromSubject(name), fromSubject(newName)
	if len(ours) == 0 || len(theirs) == 0 || !areAlike(name, newName) {
		return false
	}
	isKept := func(subject string, others []string) bool {
		isQualifier := slices.Contains([]string{"max", "default", "new", "legacy"}, subject)
		return isQualifier || slices.ContainsFunc(others, func(word string) bool { return abbreviates(subject, word) })
	}
	return !isKept(ours[0], theirs) && !isKept(theirs[0], ours)
}

// abbreviates reports whether a word is another, or is that with some letters left out, as "db" is "database".
func abbreviates(short, long string) bool {
	rest := long
	for _, letter := range short {
		_, after, found := strings.Cut(rest, string(letter))
		if !found {
			return false
		}
		rest = after
	}
	return short[0] == long[0]
}

// changesLibrary reports whether one word of a name was exchanged for another, and a library that the file imports was too,
// as when createStripeSession becomes createPaddleSession.
func changesLibrary(name, newName string, old, current []line) bool {
	imports := func(lines []line, word string) bool {
		return slices.ContainsFunc(lines, func(l line) bool {
			isOwnFile := text.ContainsAny(l.text, "./", "from .", "crate::")
			return isImport(l.text, l.text) && !isOwnFile && HasWord(strings.ToLower(l.text), word)
		})
	}
	dropped, added := text.Differing(wordsOf(name), wordsOf(newName))
	left := func(word string) bool { return imports(old, word) && !imports(current, word) }
	came := func(word string) bool { return imports(current, word) && !imports(old, word) }
	return slices.ContainsFunc(dropped, left) && slices.ContainsFunc(added, came)
}

// compareWhatFollows compares what follows the first lines of two texts: their bodies if they have any, and else the next few lines.
// Bodies are alike if they share most of their lines. They count as the same only if they are more than a stub such as "return nil".
func compareWhatFollows(old, current []line) (isAlike, isSame bool) {
	ours, theirs := bodyOf(old), bodyOf(current)
	if len(ours)+len(theirs) == 0 {
		agree := func(n int) bool { return slices.Equal(old[1:min(1+n, len(old))], current[1:min(1+n, len(current))]) }
		return agree(1), len(old) > 1 && agree(3)
	}
	if slices.Equal(ours, theirs) {
		return true, slices.ContainsFunc(ours, saysSomething)
	}
	isTheirs, shared, all := map[string]bool{}, 0, 0
	for _, text := range theirs {
		isTheirs[text] = true
	}
	for _, text := range ours {
		if saysSomething(text) {
			shared, all = shared+count(isTheirs[text]), all+1
		}
	}
	return 2*shared > all, false
}

// bodyOf returns the lines that are indented under the first, without any parameters that stand on lines of their own.
func bodyOf(lines []line) (body []string) {
	for _, l := range lines[1:] {
		switch {
		case l.indent > lines[0].indent:
			body = append(body, l.text)
		case l.text == "{", l.text[0] == ')' && strings.ContainsAny(l.text, "{:"): // the end of the signature
			body = nil
		default:
			return body
		}
	}
	return body
}

// saysSomething reports whether a line of code has a word besides those that any stub has.
func saysSomething(code string) bool {
	stock := []string{"return", "pass", "end", "nil", "null", "none", "true", "false", "ok", "err", "if", "else", "todo", "0", "1"}
	for span := range identifiers(code) {
		if !slices.Contains(stock, strings.ToLower(span.In(code))) {
			return true
		}
	}
	return false
}

// isNegative reports whether a name has a word that turns its meaning round, so that DISABLE_CACHE is no new name for ENABLE_CACHE.
func isNegative(name string) bool {
	return slices.ContainsFunc(words.InName(name), func(word string) bool {
		return slices.Contains([]string{"no", "not", "disable", "disabled", "skip", "deny", "exclude", "hide", "min"}, strings.ToLower(word))
	})
}

// areAlike reports whether two names share half the words of the longer.
func areAlike(a, b string) bool {
	ours, theirs, shared := wordsOf(a), wordsOf(b), 0
	for _, word := range ours {
		shared += count(slices.Contains(theirs, word))
	}
	return shared > 0 && 2*shared >= max(len(ours), len(theirs))
}

// nameInPlace returns the name that another line has in the place of one, if the lines differ in nothing else.
func nameInPlace(line string, start int, name, other string) string {
	rest, found := strings.CutPrefix(other, line[:start])
	if !found {
		return ""
	}
	for span := range identifiers(rest) {
		if newName := span.In(rest); span.Start == 0 && len(newName) >= shortest && strings.ReplaceAll(line, name, newName) == other {
			return newName
		}
		break
	}
	return ""
}

// line is a line of code that is not blank.
type line struct {
	text   string // without the space around it
	indent int
}

func linesOf(content string) (lines []line) {
	for whole := range strings.Lines(content) {
		if text := strings.TrimSpace(whole); text != "" {
			lines = append(lines, line{text, indentOf(whole)})
		}
	}
	return lines
}

func indentOf(code string) int { return len(code) - len(strings.TrimLeft(code, " \t")) }

// HasWord reports whether a text has a name, other than as a part of a longer one.
func HasWord(content, name string) bool { return indexWord(content, name) >= 0 }

// indexWord returns where a text first has a name as a whole word, or -1.
func indexWord(content, name string) int {
	for end := 0; ; {
		next := strings.Index(content[end:], name)
		if next < 0 {
			return -1
		}
		start := end + next
		end = start + len(name)
		if (start == 0 || !isNameByte(content[start-1])) && (end == len(content) || !isNameByte(content[end])) {
			return start
		}
	}
}
