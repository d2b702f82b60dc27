package text

import "strings"

// ShellWord writes a word for a POSIX shell, in quotes only if it needs them.
func ShellWord(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var plainWord = Pattern(`^[\w./-]+$`)
