package words

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Collection is some short texts, among which it finds those that say something about the same thing in much the same words.
// They may agree or contradict each other. It is not safe for concurrent use.
type Collection struct {
	all    string // the texts in lower case, a line each
	starts []int  // of each text in all, and then the length of all

	terms   [][]term         // of the texts that were read, sorted by key
	holders map[string][]int // the texts that have each term that was asked for
	indexed bool             // holders has every term
}

// maxSearches is how many terms are searched for one at a time. By then, indexing all the texts is cheaper.
const maxSearches = 200

// NewCollection reads no more of the texts than its questions need, since a commit asks about one text among thousands.
func NewCollection(texts []string) *Collection {
	c := &Collection{starts: make([]int, 1, len(texts)+1), terms: make([][]term, len(texts)), holders: map[string][]int{}}
	var all strings.Builder
	for _, s := range texts {
		all.WriteString(strings.ToLower(s))
		all.WriteByte('\n')
		c.starts = append(c.starts, all.Len())
	}
	c.all = all.String()
	return c
}

// Resembling lists, in order, the other texts that resemble one. They share a term that few texts have,
// so those that only follow one template do not count.
func (c *Collection) Resembling(i int) []int {
	var others []int
	for _, t := range c.termsOf(i) {
		if holders := c.holdersOf(t); len(holders) <= c.mostHolders() {
			others = append(others, holders...)
		}
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(other int) bool {
		return other == i || !resemble(c.termsOf(i), c.termsOf(other))
	})
}

// mostHolders is how many texts a term may be in, and still say that two of them have one subject.
func (c *Collection) mostHolders() int { return min(max(8, len(c.starts)/20), 40) }

func (c *Collection) termsOf(i int) []term {
	if c.terms[i] == nil {
		c.terms[i] = termsOf(c.all[c.starts[i]:c.starts[i+1]])
	}
	return c.terms[i]
}

// holdersOf lists the texts that have a term. It may stop once there are too many.
func (c *Collection) holdersOf(t term) []int {
	switch _, known := c.holders[t.key]; {
	case known || c.indexed:
	case len(c.holders) < maxSearches:
		c.holders[t.key] = c.search(t)
	default:
		c.index()
	}
	return c.holders[t.key]
}

func (c *Collection) search(t term) (holders []int) {
	for from := 0; len(holders) <= c.mostHolders(); {
		at := strings.Index(c.all[from:], t.key)
		if at < 0 {
			break
		}
		if c.isInsideWord(from + at) {
			from += at + 1
			continue
		}
		next, _ := slices.BinarySearch(c.starts, from+at+1)
		if _, has := slices.BinarySearchFunc(c.termsOf(next-1), t, byKey); has {
			holders = append(holders, next-1)
		}
		from = c.starts[next]
	}
	return holders
}

// isInsideWord reports whether a place lies between two ASCII letters, where no term starts.
func (c *Collection) isInsideWord(at int) bool {
	return at > 0 && text.IsLetter(c.all[at-1]) && text.IsLetter(c.all[at])
}

func (c *Collection) index() {
	c.holders, c.indexed = map[string][]int{}, true
	for i := range len(c.starts) - 1 {
		for _, t := range c.termsOf(i) {
			c.holders[t.key] = append(c.holders[t.key], i)
		}
	}
}
