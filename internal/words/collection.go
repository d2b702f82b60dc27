package words

import (
	"slices"
	"strings"
	"unicode/utf8"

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
	size := len(texts)
	for _, s := range texts {
		size += len(s)
	}
	all := make([]byte, 0, size)
	for _, s := range texts {
		all = append(appendLower(all, s), '\n')
		c.starts = append(c.starts, len(all))
	}
	c.all = string(all)
	return c
}

// appendLower is strings.ToLower without a new string for each of thousands of texts.
func appendLower(to []byte, s string) []byte {
	start := len(to)
	to = append(to, s...)
	for i, c := range to[start:] {
		if c >= utf8.RuneSelf {
			return append(to[:start], strings.ToLower(s)...)
		} else if c >= 'A' && c <= 'Z' {
			to[start+i] += 'a' - 'A'
		}
	}
	return to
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
		at += from
		if c.isInsideWord(at) {
			from = at + 1
			continue
		}
		start, end := strings.LastIndexAny(c.all[:at], " \n")+1, at+strings.IndexAny(c.all[at:], " \n")
		from = end
		if _, has := slices.BinarySearchFunc(termsOf(c.all[start:end]), t, byKey); has {
			next, _ := slices.BinarySearch(c.starts, at+1)
			holders, from = append(holders, next-1), c.starts[next]
		}
	}
	return holders
}

// isInsideWord reports whether a place lies between two ASCII letters or digits, where no term starts.
func (c *Collection) isInsideWord(at int) bool {
	return at > 0 && text.IsAlphanumeric(c.all[at-1]) && text.IsAlphanumeric(c.all[at])
}

func (c *Collection) index() {
	c.holders, c.indexed = map[string][]int{}, true
	for i := range len(c.starts) - 1 {
		for _, t := range c.termsOf(i) {
			c.holders[t.key] = append(c.holders[t.key], i)
		}
	}
}
