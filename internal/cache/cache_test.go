package cache

import (
	"errors"
	"testing"
)

func TestTheOldestEntriesGoFirst(t *testing.T) {
	c := New[rune](10, func(value string) int { return len(value) })
	for _, step := range []struct {
		key         rune
		value, kept string
	}{
		{'a', "1234", "a"},
		{'b', "1234", "ab"},
		{'a', "another value", "ab"},
		{'c', "", "bc"},
		{'d', "over the limit", "d"},
		{'e', "1", "e"},
	} {
		c.Add(step.key, step.value)
		kept := ""
		for _, key := range "abcde" {
			if _, known := c.Get(key); known {
				kept += string(key)
			}
		}
		if kept != step.kept {
			t.Errorf("after adding %c: has %q, want %q", step.key, kept, step.kept)
		}
	}
}

func TestLoadRemembersOnlySuccess(t *testing.T) {
	c, failure := OfCount[string, int](1), errors.New("failed")
	if _, err := c.Load("key", func() (int, error) { return 1, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v, want the failure", err)
	}
	for _, found := range []int{2, 3} {
		if got, err := c.Load("key", func() (int, error) { return found, nil }); got != 2 || err != nil {
			t.Errorf("got %d and %v, want 2", got, err)
		}
	}
}
