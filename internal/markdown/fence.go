package markdown

import "strings"

// Fence is the line that opens a block of code.
type Fence struct {
	Mark string // three or more backticks or tildes
	Info string // the words after it, such as a language
}

// ReadFence reads a line that may be a fence.
func ReadFence(line string) (fence Fence, isFence bool) {
	line = strings.TrimLeft(line, " ")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return Fence{}, false
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") { // a code span
		return Fence{}, false
	}
	return Fence{Mark: line[:len(line)-len(info)], Info: strings.TrimSpace(info)}, true
}

// IsFence reports whether a line opens or closes a block of code.
func IsFence(line string) bool {
	_, isFence := ReadFence(line)
	return isFence
}

// IsClosedBy reports whether a line ends the block that the fence opens.
func (f Fence) IsClosedBy(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, f.Mark) && strings.Trim(line, f.Mark[:1]) == ""
}

// FenceFor returns the shortest run of backticks that nothing in code can close.
func FenceFor(code string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(code, func(c rune) bool { return c != '`' }) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", longest+1)
}
