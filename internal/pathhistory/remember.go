package pathhistory

import (
	"strconv"

	"ctxjournal/internal/cache"
)

// Remember returns what find answered in an earlier run, or else calls it. The question must name all that the answer
// depends on, such as the ids of commits and blobs; only its hash is stored. An answer is not kept
// if find met something that may read differently next time: an object that is missing, or a filtered file.
func (b *blobCache) Remember(find func() string, question ...string) string {
	if b.Cache == nil {
		return find()
	}
	key := cache.Key(question...)
	if answer, known := b.Cache.Get(key); known {
		return answer
	}
	doubts := b.misses + b.doubts
	answer := find()
	if b.misses+b.doubts == doubts {
		b.Cache.Put(key, answer)
	}
	return answer
}

// rememberOfStep is Remember for a question about a step. A change that is not committed has no id to ask by.
func (t *Timeline) rememberOfStep(step int, find func() string, question ...string) string {
	if t.Commit(step) == "" {
		return find()
	}
	return t.Remember(find, append(question, t.Commit(step))...)
}

// HeldBefore reports whether holds accepts the text of a file just before one of its changes. The question tells holds from every other test.
func (t *Timeline) HeldBefore(e Event, question string, holds func(content string) bool) bool {
	find := func() string { return strconv.FormatBool(holds(t.TextBefore(e))) }
	return t.Remember(find, "held", question, e.Path, e.Old) == "true"
}
