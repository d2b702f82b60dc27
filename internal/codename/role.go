package codename

import (
	"bytes"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Role is what a line of code does with a name. It is judged by the look of the line, the same way for every language.
type Role int

// The roles, from the weakest sign that the name is the repository's own.
const (
	Mentioned Role = iota + 1 // in a comment, or by a test that does not declare it
	Used                      // it is called or imported, or is a local variable
	Keyed                     // it is a field, a key, an environment variable, or the whole of a string
	Declared                  // as a function, a type or a constant
)

// rolesIn returns the strongest role that a file gives to each of the names that it has.
func (s *set) rolesIn(file string, content []byte) map[string]Role {
	roles := map[string]Role{}
	for name, start := range s.in(content) {
		if roles[name] < Declared {
			before, after := lineAround(content, start, start+len(name))
			role := roleOf(file, before, name, after)
			if role == Used && mayBeMember(file, before, name, after) && opensMembers(openerOf(content[:start], len(before))) {
				role = Keyed
			}
			roles[name] = max(roles[name], role)
		}
	}
	return roles
}

// mayBeMember reports whether a name opens an indented line, and has a capital as an enum's member does,
// or is assigned to as an attribute of a Python class is.
func mayBeMember(file, before, name, after string) bool {
	if before == "" || indentOf(before) < len(before) {
		return false
	}
	if strings.HasSuffix(file, ".py") {
		return strings.HasPrefix(after, " = ")
	}
	return 'A' <= name[0] && name[0] <= 'Z'
}

// opensMembers reports whether a line opens an enum, a Python class, or one of Go's groups of declarations.
func opensMembers(line string) bool {
	isPythonClass := strings.HasPrefix(line, "class ") && strings.HasSuffix(line, ":")
	return isPythonClass || slices.Contains([]string{"const (", "var (", "type ("}, line) || strings.Contains(" "+line, " enum ")
}

// openerOf returns the line that opens the block in which some code ends, or "".
func openerOf(code []byte, indent int) string {
	const mostBytes = 4 << 10 // that are read back
	for code = code[max(len(code)-mostBytes, 0):]; len(code) > 0; {
		start := bytes.LastIndexByte(code, '\n') + 1
		whole := string(code[start:])
		if trimmed := strings.TrimSpace(whole); trimmed != "" && trimmed != "{" && indentOf(whole) < indent {
			return trimmed
		}
		code = code[:max(start-1, 0)]
	}
	return ""
}

// longestSide is the most bytes that anyone would write by hand on one side of a name.
const longestSide = 200

// lineAround returns the rest of the line on each side of a word.
func lineAround(content []byte, start, end int) (before, after string) {
	left := content[max(start-longestSide, 0):start]
	right, _, _ := bytes.Cut(content[end:min(end+longestSide, len(content))], []byte("\n"))
	return strings.TrimPrefix(string(left[bytes.LastIndexByte(left, '\n')+1:]), "\uFEFF"), string(bytes.TrimRight(right, "\r"))
}

// roleOf judges a name by the rest of its line.
func roleOf(file, before, name, after string) Role {
	isIndented := text.HasPrefix(before, " ", "\t")
	before = strings.TrimLeft(before, " \t")
	switch {
	case isComment(before):
		return Mentioned
	case isManifest(file) && before == `name = "` && after == `"`:
		return Declared
	case isC(file) && isTypedef(before, after, isIndented):
		return Declared
	case isManifest(file), isImport(before, after):
		return Used
	case isIndented && isSource(file) && isLocal(before, name, after):
		return Used
	case isTest(file) && isIndented && !text.HasPrefix(name, "test", "Test"):
		return Mentioned
	case isSource(file) && declares(before, after), !isIndented && isC(file) && followsType(before) && strings.HasPrefix(after, "("):
		return Declared
	case isTest(file):
		return Mentioned
	case isKey(before, after), isTypedField(before, after), isSource(file) && (isSpelledOut(before, name, after) || isStoredName(before, after)):
		return Keyed
	case isCompose(file) && text.HasSuffix(before, "$", "${"):
		return Keyed
	}
	return Used
}

func isComment(before string) bool {
	opensLine := text.HasPrefix(before, "//", "/*", "*", "-- ", "<!--", "# ", "##", `"""`)
	return opensLine || text.ContainsAny(before, " // ", " # ")
}

func isImport(before, after string) bool {
	return text.HasPrefix(before, "import ", "from ", "use ", "using ", "pub use ") || text.ContainsAny(after, "require(", " from '", ` from "`)
}

func endsWithWord(before string, words ...string) bool {
	fields := strings.Fields(before)
	return strings.HasSuffix(before, " ") && len(fields) > 0 && slices.Contains(words, fields[len(fields)-1])
}

// isLocal reports whether a name on an indented line is a local variable, or an argument that is passed by name.
func isLocal(before, name, after string) bool {
	isAssigned := before == "" && text.HasPrefix(after, "=", " = ") && !text.ContainsAny(after, "Field(", "Column(", "=>") // those make a field or a method
	return name != strings.ToUpper(name) && (isAssigned || endsWithWord(before, "let", "mut", "const", "var", "local"))
}

// declares reports whether the words around a name make it a function, a method, a type or a constant.
func declares(before, after string) bool {
	followsKeyword := endsWithWord(before, "def", "defp", "fn", "fun", "func", "function", "function*", "sub", "macro_rules!", "#define", "rpc",
		"class", "struct", "enum", "trait", "interface", "type", "typealias", "protocol", "record", "object", "message", "model", "mod", "module",
		"const", "let", "var", "val", "static", "theorem", "lemma", "structure", "inductive")
	if followsKeyword {
		return len(strings.Fields(before)) <= 4 && !strings.ContainsAny(before, "\"'`") && after != ","
	}
	isGoMethod := strings.HasPrefix(before, "func (") && strings.HasSuffix(before, ") ") && strings.Count(before, "(") == 1
	endsSignature := strings.HasSuffix(after, "{") && strings.Count(after, "(") == strings.Count(after, ")")
	opensBody := endsSignature && (before == "" || followsType(before) && strings.HasPrefix(after, "("))
	return before == "def self." || text.HasPrefix(after, "(", "<") && (isGoMethod || hasModifier(before) || opensBody)
}

// isTypedef reports whether a line of C or C++ gives a name to a type. That of a struct's typedef follows the closing brace.
func isTypedef(before, after string, isIndented bool) bool {
	if strings.HasPrefix(before, "typedef ") {
		return text.HasPrefix(after, ";", "[", ")(", ") (")
	}
	return before == "using " && strings.HasPrefix(after, " = ") || !isIndented && before == "} " && strings.HasPrefix(after, ";")
}

func hasModifier(before string) bool {
	return text.HasPrefix(before, "public ", "private ", "protected ", "internal ", "static ", "async ") && !strings.ContainsAny(before, "=(")
}

// followsType reports whether only a type stands before a name, as in "char *" or "void Engine::".
func followsType(before string) bool {
	first, _, hasSpace := strings.Cut(before, " ")
	isStatement := slices.Contains([]string{"if", "else", "while", "for", "switch", "match", "when", "case", "guard", "try", "return", "new", "await", "class", "object"}, first)
	return hasSpace && text.IsLetter(before[0]) && !isStatement && !strings.ContainsAny(strings.ReplaceAll(before, "::", ""), "=(.:\"'")
}

// isTypedField reports whether a name is a field or a property as Java and C# write them, as in "static final int LIMIT = 3;".
func isTypedField(before, after string) bool {
	return hasModifier(before) && followsType(before) && text.HasPrefix(after, " = ", ";", " { get")
}

// isKey reports whether a name opens its line as a field, a key or an assignment does.
func isKey(before, after string) bool {
	for _, modifier := range []string{"pub ", "public ", "private ", "protected ", "readonly ", "export ", "self.", "this.", "- "} {
		before = strings.TrimPrefix(before, modifier)
	}
	if before == `"` || before == "'" {
		before, after = "", strings.TrimPrefix(after, before)
	}
	rest := strings.TrimLeft(after, " \t?")
	rest, _, _ = strings.Cut(rest, "`")                                                                                                                        // a Go field's tag
	isTyped := text.HasPrefix(after, " ", "\t") && rest != "" && (text.IsLetter(rest[0]) || text.HasPrefix(rest, "*", "[]")) && len(strings.Fields(rest)) <= 2 // as in a Go struct
	return before == "" && (isTyped || text.HasPrefix(rest, ":", "=") && !text.HasPrefix(rest, "::", "==", ":="))
}

// isSpelledOut reports whether a name such as run_profile is all of a string, or is read from the environment.
// One in camel case is left out, since such a string is more often another program's name.
func isSpelledOut(before, name, after string) bool {
	isString := strings.HasSuffix(before, `"`) && text.HasPrefix(after, `"`, ",") || strings.HasSuffix(before, "'") && strings.HasPrefix(after, "'")
	followsSign := slices.ContainsFunc([]string{"env.", "env:", "$", "${"}, func(s string) bool { return strings.HasSuffix(before, s) })
	isVariable := name == strings.ToUpper(name) && (followsSign || strings.Contains(after, "} = process.env"))
	return (isString || isVariable) && strings.Contains(name, "_")
}

// isStoredName reports whether a field's tag gives a name as the one that the field has in files and messages.
func isStoredName(before, after string) bool {
	endsWith := func(tag string) bool { return strings.HasSuffix(before, tag+`"`) }
	return text.HasPrefix(after, `"`, ",") && slices.ContainsFunc([]string{"json:", "yaml:", "toml:", "mapstructure:", "rename = ", "alias=", "JsonProperty("}, endsWith)
}
