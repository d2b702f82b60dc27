package journal

import (
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/markdown"
)

// verb is what happened to an entry. Of two events in one generation, the later verb here wins.
type verb int

const (
	unmatched verb = iota // a Memory-Replaces that named no single entry; logged so that it is never tried again
	noted                 // captured without a bullet
	captured
	restored
	reworded
	pruned
	deleted // by hand, on a branch that was merged with one that pruned it
	pinned
	retired
	forgotten
)

var verbNames = [...]string{"unmatched", "noted", "captured", "restored", "reworded", "pruned", "deleted", "pinned", "retired", "forgotten"}

// states reports whether the verb records an author stating the entry.
func (v verb) states() bool { return v == captured || v == pinned || v == noted }

// event is one line of the log:
//
//   - DATE ID/GENERATION VERB[ KIND][: TEXT][ | NAME: VALUE]...
type event struct {
	day, id    string
	generation int
	verb       verb
	kind       Kind
	text       string // whole, except in a pruned event, which has only its opening words

	subject  string // of the commit
	paths    string // joined by ", "
	record   string // a decision's file
	link     string // the pull request
	cause    Cause  // of retirement
	by       string // the entry that retired this one
	bullet   string // "deleted" when a person had deleted it before it was retired; in a forgotten event, its fingerprint
	squashed string // a hash of the subject that the statement had inside a squash
	source   string // the key of the statement behind the event

	line    string // as it stands in the log, without its line end
	dropped bool
}

const deletedBullet = "deleted"

// detail is one of the named fields that follow an event's text.
type detail struct {
	name  string
	value *string
}

func (e *event) details() [9]detail {
	return [...]detail{
		{"commit", &e.subject}, {"paths", &e.paths}, {"record", &e.record}, {"link", &e.link},
		{"cause", (*string)(&e.cause)}, {"by", &e.by}, {"bullet", &e.bullet}, {"squashed", &e.squashed}, {"source", &e.source},
	}
}

// logEscaper keeps a field from ending early, and from opening HTML, an image, a link, an import or an MDX expression.
var logEscaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<!", `\<\!`, "<", `\<`, "@", `\@`, "![", `\![`, "{", `\{`, "](", `]\(`)

func (e *event) format() string {
	line := "- " + e.day + " " + e.id + "/" + strconv.Itoa(e.generation) + " " + verbNames[e.verb]
	if e.kind != "" {
		line += " " + string(e.kind)
	}
	if e.text != "" {
		line += ": " + logEscaper.Replace(e.text)
	}
	for _, d := range e.details() {
		if *d.value != "" {
			line += " | " + d.name + ": " + logEscaper.Replace(*d.value)
		}
	}
	return markdown.EndAddresses(line)
}

// parse fills the event from its line. A line that is not an event leaves id empty.
func (e *event) parse() {
	head, rest, more := strings.Cut(strings.TrimRight(e.line, " \t"), " | ")
	head, text, _ := strings.Cut(head, ": ")
	marker, head, _ := strings.Cut(head, " ")
	day, head, _ := strings.Cut(head, " ")
	id, head, _ := strings.Cut(head, "/")
	number, head, _ := strings.Cut(head, " ")
	name, kind, _ := strings.Cut(head, " ")
	if marker != "-" && marker != "*" || len(id) != idLength {
		return
	}
	generation, err := strconv.Atoi(number)
	index := slices.Index(verbNames[:], name)
	if err != nil || index < 0 {
		return
	}
	e.day, e.id, e.generation, e.verb, e.kind, e.text = day, id, generation, verb(index), Kind(kind), markdown.Unescape(text)
	for more {
		var field string
		field, rest, more = strings.Cut(rest, " | ")
		name, value, _ := strings.Cut(field, ": ")
		for _, d := range e.details() {
			if d.name == name {
				*d.value = markdown.Unescape(value)
				break
			}
		}
	}
}
