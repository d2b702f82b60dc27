package install

import "strings"

// Scripts that an earlier init wrote keep working. Running init again brings them up to date.

// anySlash is how shell code matches the separator in $0, which pre-commit on Windows makes a backslash.
const anySlash = `[/\\]`

// upgraded returns a script that loads the runner as init would now have it.
func (c *Clone) upgraded(location, script string) string {
	script = strings.ReplaceAll(script, withPlainSlashes(runnerNearby), runnerNearby)
	script = strings.ReplaceAll(script, unquotedRC, " "+lefthookRC)
	first := portableShebang
	if !strings.HasPrefix(script, first) {
		first = c.shebangFor(location)
	}
	switch kindOf(script) {
	case callsOnlyUs:
		return first + ownLine().FindString(script)
	case callsDisplaced:
		return first + ownLine().FindString(script) + callDisplacedCode
	}
	return script
}

func withPlainSlashes(code string) string { return strings.ReplaceAll(code, anySlash, "/") }

// scriptKind says how much of a script init wrote.
type scriptKind int

const (
	foreign        scriptKind = iota // at most the line
	callsOnlyUs                      // all of it
	callsDisplaced                   // all of it, and it goes on to the hook that was there before
)

func kindOf(script string) scriptKind {
	rest := withoutOwnLines(script)
	first, body, _ := strings.Cut(rest, "\n")
	switch {
	case rest == script, first+"\n" != shebang && first+"\n" != portableShebang:
		return foreign
	case body == "":
		return callsOnlyUs
	case withPlainSlashes(body) == withPlainSlashes(callDisplacedCode):
		return callsDisplaced
	}
	return foreign
}
