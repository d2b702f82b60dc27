package prune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// Reason is why a unit left before others. They leave in this order.
type Reason int

// The reasons.
const (
	TooLarge Reason = iota
	FilesDeleted
	NoReasonGiven
	Oldest
	StandingRule
)

func (r Reason) String() string {
	return [...]string{"larger than the budget", "its files are deleted", "a revert with no reason", "oldest", "standing rules, which leave last"}[r]
}

// AgeSource is where a unit's age comes from.
type AgeSource string

// The sources of an age.
const (
	FromDate     AgeSource = "date"
	FromBlame    AgeSource = "blame"
	FromPosition AgeSource = "position"
)

// deletionReach bounds the commits that are read to learn whether an entry's files were deleted or renamed.
const deletionReach = 1000

// unit is a node that may leave, with its place in the order.
type unit struct {
	*page.Node
	entry  *eventlog.Entry // if it was captured
	reason Reason
	age    string // a day, or a time in RFC 3339
	source AgeSource
	place  int // of two that are equally old, the lower leaves first
}

func compareUnits(a, b unit) int {
	day := func(u unit) string { return u.age[:min(len(u.age), len(time.DateOnly))] }
	withinDay := func(u unit) int {
		if u.source == FromDate {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(a.reason, b.reason), cmp.Compare(day(a), day(b)), withinDay(a)-withinDay(b), cmp.Compare(a.age, b.age), a.place-b.place)
}

var lastingHeading = text.Pattern(`(?i)\b(?:rules?|constraints?|conventions?|principles?|invariants?|standing|always|never|important|guidelines|preferences)\b|规则|规范|约束|约定|ルール|規約`)

// ruleShare is the percent of the budget that standing rules may keep from newer entries.
const ruleShare = 50

// findRules marks the undated text that its heading calls rules. Nobody edits a rule that holds, so its age says nothing.
// Of rules that would crowd out the newest entries, those nearest the top of the page are marked.
func (p *pruner) findRules(units []unit) {
	var size page.Size
	for i := range units {
		u := &units[i]
		if u.source == FromDate || u.reason != Oldest || !u.IsUnder(isRuleSection) {
			continue
		}
		if more := size.Plus(page.SizeOfBlocks(u.Blocks())); more.Fits(p.budget.Percent(ruleShare)) {
			size, u.reason = more, StandingRule
		}
	}
}

func isRuleSection(s *page.Section) bool { return lastingHeading().MatchString(s.Title) }

// queue puts nodes in the order that they leave.
func (p *pruner) queue(nodes []*page.Node) []unit {
	units := make([]unit, len(nodes))
	rising, previous := 0, ""
	for i, n := range nodes {
		u := unit{Node: n, entry: p.entryOf(n), reason: Oldest, age: n.Date(), source: FromDate}
		if u.entry != nil {
			u.age = u.entry.Day
		}
		if u.age != "" {
			rising += strings.Compare(u.age, cmp.Or(previous, u.age))
			previous, p.newestDay = u.age, max(p.newestDay, u.age)
		}
		units[i] = u
	}
	for i := range units {
		u := &units[i]
		// Dates show which way a file grows. Without them it grows at the end, as an agent's own index does.
		newestFirst := rising < 0 || rising == 0 && u.age != ""
		u.place = i
		if u.entry != nil || newestFirst {
			u.place = -i
		}
		if u.age == "" {
			u.age, u.source = p.blame(u.Node)
		}
		if u.entry != nil && u.entry.Kind == eventlog.Revert && !statement.GivesReason(u.entry.Text) {
			u.reason = NoReasonGiven
		}
		if len(u.Children) == 0 && !page.SizeOfBlocks(u.OwnBlocks).Fits(p.budget) {
			u.reason = TooLarge
		} else if u.entry != nil && p.filesAreDeleted(u.entry) {
			u.reason = FilesDeleted
		}
	}
	p.findRules(units)
	slices.SortFunc(units, compareUnits)
	return units
}

// readLineTimes asks git when each line of the page last changed, if undated text may leave and history is at hand.
func (p *pruner) readLineTimes() error {
	undated := func(n *page.Node) bool { return p.entryOf(n) == nil && n.Date() == "" }
	if p.Repo == nil || !slices.ContainsFunc(p.units(p.root), func(n *page.Node) bool { return n.Any(undated) }) {
		return nil
	}
	var err error
	if p.lineTimes, err = p.Repo.LineTimes(p.Location.Memory); err != nil {
		return fmt.Errorf("cannot tell which text in %s is oldest: %w", p.Location.Memory, err)
	}
	p.lineTimes = append(p.lineTimes, time.Time{}) // which stands for any line past the end
	return nil
}

// blame ages a node by the last change to any line of it. Where git does not know the file,
// undated text stays until only the newest dated entries are left.
func (p *pruner) blame(n *page.Node) (age string, source AgeSource) {
	if len(p.lineTimes) <= 1 {
		return p.newestDay, FromPosition
	}
	var newest time.Time
	for _, b := range n.Blocks() {
		for line := max(b.Line, 1); line < b.Line+page.SizeOf(b.Text).Lines; line++ {
			when := p.lineTimes[min(line, len(p.lineTimes))-1]
			if when.IsZero() {
				return p.Today + "T99", FromPosition // not committed yet
			}
			if when.After(newest) {
				newest = when
			}
		}
	}
	return newest.UTC().Format(time.RFC3339), FromBlame
}

// readDeletions asks git which commits deleted the files of the entries that may leave, for those whose files are all absent.
func (p *pruner) readDeletions() (err error) {
	var absent []string
	for _, n := range p.units(p.root) {
		if e := p.entryOf(n); e != nil && e.PathList != "" && !slices.ContainsFunc(e.Paths(), p.listing.Exists) {
			absent = append(absent, e.Paths()...)
		}
	}
	if len(absent) == 0 || p.Repo == nil {
		return nil
	}
	if p.deletions, err = pathhistory.Deletions(p.Repo, absent, p.listing.Exists, deletionReach); err != nil {
		return fmt.Errorf("cannot tell which entries in %s are about deleted files: %w", p.Location.Memory, err)
	}
	return nil
}

// filesAreDeleted reports whether git saw all of an entry's files deleted by later commits. A rename is no deletion,
// and a lesson from the very commit that deleted the files is about their absence.
func (p *pruner) filesAreDeleted(e *eventlog.Entry) bool {
	stands := func(file string) bool {
		commit := p.deletions[file]
		return commit == nil || eventlog.Day(commit.When) <= e.Day && statement.IsSubject(commit, e.Subject)
	}
	return len(p.deletions) > 0 && e.PathList != "" && !slices.ContainsFunc(e.Paths(), stands)
}

// day is the unit's age as a date, or "" where only its place is known.
func (u unit) day() string {
	if u.source == FromPosition {
		return ""
	}
	return u.age[:min(len(u.age), len(time.DateOnly))]
}
