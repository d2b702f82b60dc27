package text

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on first use, since every commit pays for the program's start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
