package summary

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// kind is what a token does in a sentence.
type kind uint8

const (
	word     kind = iota // says what the sentence is about
	filler               // joins such words
	negator              // makes them something to avoid
	noise                // a number, an object id, a path
	comma                // any mark inside a clause
	colon                // ends a lead-in
	fullStop             // ends a sentence or an independent clause
)

// token is a word, a mark, or a run of a script that has no spaces.
type token struct {
	start, end int
	kind       kind
	key        string // in lower case
}

func isHan(c rune) bool {
	return c >= 0x3005 && (c <= 0x3007 || c >= 0x3041 && c <= 0x30ff && c != '・' || c >= 0x3400 && c <= 0x9fff || c >= 0x20000 && c <= 0x2ffff)
}

func isHiragana(c rune) bool { return c >= 0x3041 && c <= 0x309f }

func isWordRune(c rune) bool {
	if c < utf8.RuneSelf {
		return text.IsAlphanumeric(c) || c == '_'
	}
	return !isHan(c) && words.IsPart(c)
}

func firstRune(s string) rune {
	c, _ := utf8.DecodeRuneInString(s)
	return c
}

// tokenize splits plain text.
func tokenize(s string) []token {
	tokens := make([]token, 0, len(s)/5+1)
	for i := 0; i < len(s); {
		c, size := utf8.DecodeRuneInString(s[i:])
		t := token{start: i, end: i + size}
		switch {
		case c == ' ':
			i++
			continue
		case isHan(c):
			t.end, t.kind = hanEnd(s, i, len(tokens) > 0 && isHan(firstRune(tokens[len(tokens)-1].key)) && tokens[len(tokens)-1].kind == word)
			t.key = s[i:t.end]
		case isWordRune(c), startsName(s, i):
			t.end = wordEnd(s, i+size)
			t.key = strings.ToLower(s[i:t.end])
			t.kind = wordKind(t.key)
		default:
			t.kind = markKind(c, s[t.end:])
			if c == '.' && len(tokens) > 0 && slices.Contains([]string{"e.g", "i.e", "vs"}, tokens[len(tokens)-1].key) {
				t.kind = comma
			}
		}
		tokens, i = append(tokens, t), t.end
	}
	return tokens
}

// startsName reports whether the mark at i opens a name such as .env, --force or @types.
func startsName(s string, i int) bool {
	rest := strings.TrimLeft(s[i:min(i+2, len(s))], "-./@#$~")
	return len(rest) < min(2, len(s)-i) && (i == 0 || s[i-1] == ' ' || s[i-1] == '(') && isWordRune(firstRune(s[min(i+2, len(s))-len(rest):]))
}

// wordEnd takes in the marks inside a name: refresh-token, ActiveRecord::Base#save, src/auth, don't.
func wordEnd(s string, end int) int {
	for end < len(s) {
		rest := s[end:]
		if strings.HasPrefix(rest, "::") {
			rest = rest[2:]
		} else if c, size := utf8.DecodeRuneInString(rest); strings.ContainsRune("-./'’#@", c) {
			rest = rest[size:]
		}
		c, size := utf8.DecodeRuneInString(rest)
		if size == 0 || !isWordRune(c) {
			break
		}
		end = len(s) - len(rest) + size
	}
	if strings.HasPrefix(s[end:], "++") {
		end += 2
	}
	return end
}

func wordKind(key string) kind {
	if known, found := vocabulary()[key]; found {
		return known
	}
	switch first := firstRune(key); {
	case strings.HasSuffix(key, "n't"), strings.HasSuffix(key, "n’t"), key == "don'ts":
		return negator
	case first >= 0xac00 && first <= 0xd7a3:
		for part := range strings.FieldsSeq(hangulNegators) {
			if strings.Contains(key, part) {
				return negator
			}
		}
	case len(key) == 1, len(key) > 48, strings.Count(key, "-") > 3, isNumber(key), strings.Contains(key, "/") && (strings.Count(key, "/") > 1 || len(key) > 20 || strings.Contains(key, ".")):
		return noise
	}
	return word
}

// isNumber reports whether a word is mostly digits, or an object id.
func isNumber(key string) bool {
	digits := 0
	for i := range len(key) {
		isDecimalPoint := key[i] == '.' && digits == i && i > 0
		if text.IsDigit(key[i]) || isDecimalPoint {
			digits++
		}
	}
	isID := key[0] == '#' || len(key) >= 7 && strings.Trim(key, "0123456789abcdef") == ""
	return digits*2 > len(key) || digits > 0 && isID
}

func markKind(c rune, after string) kind {
	switch {
	case strings.ContainsRune("❌🚫⛔", c):
		return negator
	case strings.ContainsRune("\n。；！？", c), strings.ContainsRune(".;!?", c) && (after == "" || text.HasPrefix(after, " ", "\n")):
		return fullStop
	case strings.ContainsRune(":：—–，|", c), c == '-' && strings.HasPrefix(after, " "):
		return colon
	}
	return comma
}

// hanEnd returns the token that starts at i in a script without spaces: a known word, or the run up to the next one.
// In Japanese, hiragana are the grammar between words, but for one inside a word, as in 書き込み.
func hanEnd(s string, i int, afterWord bool) (end int, k kind) {
	if size, known := hanWord(s[i:]); size > 0 && known != word {
		return i + size, known
	}
	if c, size := utf8.DecodeRuneInString(s[i:]); isHiragana(c) || !afterWord && strings.ContainsRune(hanOpeners, c) && !strings.HasPrefix(s[i:], "并发") {
		return i + size, filler
	}
	for end = i; end < len(s); {
		c, size := utf8.DecodeRuneInString(s[end:])
		length, known := hanWord(s[end:])
		if !isHan(c) || known != word || isHiragana(c) && !isInflection(c, s[end+size:]) {
			break
		}
		end += max(size, length)
	}
	if utf8.RuneCountInString(s[i:end]) == 1 {
		return end, filler
	}
	return end, word
}

func isInflection(c rune, after string) bool {
	next := firstRune(after)
	return strings.ContainsRune("いきぎちびみりえけげせめれ", c) && (!isHiragana(next) || strings.ContainsRune(particles, next))
}

// hanWord returns the length and kind of the known word that s starts with, or 0.
func hanWord(s string) (size int, k kind) {
	const width = len("字")
	for size = min(4*width, len(s)/width*width); size > 0; size -= width {
		if known, found := vocabulary()[s[:size]]; found && isHan(firstRune(s)) {
			return size, known
		}
	}
	return 0, word
}

// terms calls visit with each unit of meaning in a word: its stem, or each pair of characters in a script without spaces.
func (t token) terms(visit func(string)) {
	if !isHan(firstRune(t.key)) {
		visit(words.Stem(t.key))
		return
	}
	for i, c := range t.key {
		after := i + utf8.RuneLen(c)
		if _, size := utf8.DecodeRuneInString(t.key[after:]); size > 0 {
			visit(t.key[i : after+size])
		}
	}
}
