package markdown

import (
	"strings"
	"unicode"
)

// Inline makes one clean line of someone's words safe as the text of a bullet or paragraph: it opens no
// block, HTML or image, and holds no live @import. Code spans, emphasis and links keep working.
// Its own result passes through it unchanged.
func Inline(line string) string {
	line = defuseOpening(line)
	if !strings.ContainsAny(line, "`<@!") {
		return line
	}
	var out strings.Builder
	for i := 0; i < len(line); {
		safe, size := defuse(line[:i], line[i:])
		if strings.HasPrefix(safe, "`") && strings.HasSuffix(out.String(), "`") {
			out.WriteByte(' ') // two spans that touch would read as one
		}
		out.WriteString(safe)
		i += size
	}
	return out.String()
}

// strayBacktick is an entity, since some loaders pair backticks across a whole file and ignore escapes.
const strayBacktick = "&#96;"

// defuse returns the safe form of the start of rest, and how many bytes that stands for.
func defuse(before, rest string) (safe string, size int) {
	switch {
	case strings.HasPrefix(rest, "\\`"):
		return strayBacktick, 2
	case rest[0] == '\\' && len(rest) > 1 && IsPunctuation(rest[1]):
		return rest[:2], 2
	case rest[0] == '`':
		ticks := len(rest) - len(strings.TrimLeft(rest, "`"))
		if size := codeSpanSize(rest, ticks); size > 0 {
			return rest[:size], size
		}
		return strings.Repeat(strayBacktick, ticks), ticks
	case strings.HasPrefix(rest, "<!"):
		return `<\!`, 2
	case strings.HasPrefix(rest, "!["):
		return `\!`, 1
	case rest[0] == '<' && len(rest) > 1 && (isLetter(rest[1]) || rest[1] == '/' || rest[1] == '?') && !strings.HasPrefix(rest, "<https://"):
		return `\<`, 1
	case rest[0] == '@' && !endsInWord(before):
		if size := mentionSize(rest); size > 1 {
			return "`" + rest[:size] + "`", size
		}
		if len(rest) > 1 && rest[1] != ' ' {
			return `\@`, 1
		}
	}
	return rest[:1], 1
}

// defuseOpening escapes a first character that would make the line a heading, list, quotation, rule, fence or link definition.
func defuseOpening(line string) string {
	first, _, _ := strings.Cut(line, " ")
	number := strings.TrimLeft(first, "0123456789")
	switch {
	case line == "":
	case number != first && (number == "." || number == ")"):
		return first[:len(first)-1] + `\` + line[len(first)-1:]
	case strings.Trim(first, "#") == "", first == "-", first == "+", first == "*", line[0] == '>', strings.HasPrefix(line, "~~~"),
		strings.Trim(line, "-=*_ ") == "", line[0] == '[' && strings.Contains(line, "]:"):
		return `\` + line
	}
	return line
}

// codeSpanSize is the length of the span that s opens with this many backticks, or 0 if it never closes.
func codeSpanSize(s string, ticks int) int {
	for at := ticks; ; {
		next := strings.IndexByte(s[at:], '`')
		if next < 0 {
			return 0
		}
		start := at + next
		at = len(s) - len(strings.TrimLeft(s[start:], "`"))
		if at-start == ticks {
			return at
		}
	}
}

// mentionSize is the length of the @token that s starts with, less the punctuation that ends a phrase.
func mentionSize(s string) int {
	end := strings.IndexFunc(s, func(c rune) bool {
		return strings.ContainsRune(" `<([\\", c) || c > unicode.MaxASCII && unicode.IsPunct(c)
	})
	if end < 0 {
		end = len(s)
	}
	return len(strings.TrimRight(s[:end], `.,;:!?)]}"'*_`))
}

// endsInWord reports whether an @ after s is inside an address, a version or a URL.
func endsInWord(s string) bool {
	if s == "" {
		return false
	}
	last := s[len(s)-1]
	return isLetter(last) || last >= '0' && last <= '9' || last == '/'
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// IsPunctuation reports whether a backslash escapes c.
func IsPunctuation(c byte) bool {
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0
}

// Unescape drops each backslash that escapes punctuation.
func Unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && IsPunctuation(s[i+1]) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
