package eventlog

import (
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/markdown"
)

// Verb is what happened to an entry. Of two events in one generation, the later verb here wins.
type Verb int

// The verbs.
const (
	WasUnmatched Verb = iota // a Memory-Replaces that named no single entry; logged so that it is never tried again
	WasNoted                 // captured without a bullet
	WasCaptured
	WasRestored
	WasReworded
	WasPruned
	WasDeleted // by hand, on a branch that was merged with one that pruned it
	WasPinned
	WasRetired
	WasForgotten
)

var verbNames = [...]string{"unmatched", "noted", "captured", "restored", "reworded", "pruned", "deleted", "pinned", "retired", "forgotten"}

// States reports whether the verb records an author stating the entry.
func (v Verb) States() bool { return v == WasCaptured || v == WasPinned || v == WasNoted }

// Places reports whether the verb says which page the entry is on.
func (v Verb) Places() bool { return v.States() || v == WasReworded }

// Event is one line of the log:
//
//   - DATE ID/GENERATION VERB[ KIND][: TEXT][ | NAME: VALUE]...
type Event struct {
	Day, ID    string
	Generation int
	Verb       Verb
	Kind       Kind
	Text       string // whole, except in a pruned event, which has only its opening words

	Subject  string // of the commit
	Paths    string // joined by ", "
	Record   string // a decision's file
	Link     string // the pull request
	Until    string // the entry's last day
	Undone   string // a sample of the change that a revert took out
	Kept     string // a hash of the doubts that someone has dismissed
	Cause    Cause  // of retirement
	By       string // the entry that retired this one
	Bullet   string // "deleted" when a person had deleted it before it was retired; in a forgotten event, its fingerprint
	Squashed string // a hash of the subject that the statement had inside a squash
	Via      string // ViaRemember, when no commit's message held the statement
	Source   string // the key of the statement behind the event
	Place           // of the entry, at the time

	Line    string // as it stands in the log, without its line end
	dropped bool
}

// DeletedBullet is an event's Bullet when a person had deleted it.
const DeletedBullet = "deleted"

// ViaRemember is an event's Via when it comes from a waiting lesson.
const ViaRemember = "remember"

// detail is one of the named fields that follow an event's text.
type detail struct {
	name  string
	value *string
}

func (e *Event) details() [16]detail {
	return [...]detail{
		{"commit", &e.Subject}, {"paths", &e.Paths}, {"record", &e.Record}, {"link", &e.Link},
		{"package", &e.Package}, {"folder", &e.Folder}, {"page", &e.Page},
		{"until", &e.Until}, {"undone", &e.Undone}, {"kept", &e.Kept},
		{"cause", (*string)(&e.Cause)}, {"by", &e.By}, {"bullet", &e.Bullet}, {"squashed", &e.Squashed}, {"via", &e.Via}, {"source", &e.Source},
	}
}

// HasSamples is a quick test of a log's text. When it is false, no event has Undone.
func HasSamples(log string) bool { return strings.Contains(log, " | undone: ") }

// logEscaper keeps a field from ending early, and from opening HTML, an image, a link, an import or an MDX expression.
var logEscaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<!", `\<\!`, "<", `\<`, "@", `\@`, "![", `\![`, "{", `\{`, "](", `]\(`)

// Format writes the event as a line.
func (e *Event) Format() string {
	line := "- " + e.Day + " " + e.ID + "/" + strconv.Itoa(e.Generation) + " " + verbNames[e.Verb]
	if e.Kind != "" {
		line += " " + string(e.Kind)
	}
	if e.Text != "" {
		line += ": " + logEscaper.Replace(WithLastDay(e.Text, e.Until))
	}
	for _, d := range e.details() {
		if *d.value != "" {
			line += " | " + d.name + ": " + logEscaper.Replace(*d.value)
		}
	}
	return markdown.EndAddresses(markdown.QuoteBrokenAddresses(line))
}

// parse fills the event from its line. A line that is not an event leaves id empty.
func (e *Event) parse() {
	head, rest, more := strings.Cut(markdown.UnquoteAddresses(strings.TrimRight(e.Line, " \t")), " | ")
	head, text, _ := strings.Cut(head, ": ")
	marker, head, _ := strings.Cut(head, " ")
	day, head, _ := strings.Cut(head, " ")
	id, head, _ := strings.Cut(head, "/")
	number, head, _ := strings.Cut(head, " ")
	name, kind, _ := strings.Cut(head, " ")
	if marker != "-" && marker != "*" || len(id) != IDLength {
		return
	}
	generation, err := strconv.Atoi(number)
	index := slices.Index(verbNames[:], name)
	if err != nil || index < 0 {
		return
	}
	e.Day, e.ID, e.Generation, e.Verb, e.Kind, e.Text = day, id, generation, Verb(index), Kind(kind), markdown.Unescape(text)
	details := e.details()
	for more {
		var field string
		field, rest, more = strings.Cut(rest, " | ")
		name, value, _ := strings.Cut(field, ": ")
		for _, d := range &details {
			if d.name == name {
				*d.value = markdown.Unescape(value)
				break
			}
		}
	}
	e.Text = WithoutLastDay(e.Text, e.Until)
}

// ParseEvent reads one line of a log. It returns nil if that is no event.
func ParseEvent(line string) *Event {
	ev := &Event{Line: strings.TrimRight(line, "\r\n")}
	ev.parse()
	if ev.ID == "" {
		return nil
	}
	return ev
}

// Stamp is the part of the source key that stands for the commit.
func (e *Event) Stamp() string { return e.Source[:min(len(e.Source), StampLength)] }

// IsIn reports whether one of the events has the same line.
func (e *Event) IsIn(events []*Event) bool {
	return slices.ContainsFunc(events, func(other *Event) bool { return other.Line == e.Line })
}

// IsStatedByCommit reports whether a commit's message or a lesson, and not a command such as `pin`, stated the entry.
func (e *Event) IsStatedByCommit() bool { return e.Verb.States() && e.Source != "" }

// StatesRevert reports whether the event is the capture of a revert's own entry.
func (e *Event) StatesRevert() bool { return e.Kind == Revert && e.Verb.States() }

// IsFromRevert reports whether a revert caused the event, or a commit that made a reverted change again.
func (e *Event) IsFromRevert() bool {
	return e.StatesRevert() || e.Cause.IsReversible() || e.Verb == WasRestored
}

// IsReversible reports whether the entry holds again once the commit that retired it is reverted.
func (c Cause) IsReversible() bool { return c == Reverted || c == Relanded }
