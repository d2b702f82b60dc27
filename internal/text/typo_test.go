package text

import "testing"

func TestIsTypo(t *testing.T) {
	for _, c := range []struct {
		typed     string
		mostAdded int
		want      bool
	}{
		{"memroy", 1, true},
		{"memary", 1, true},
		{"memry", 1, true},
		{"memmory", 1, true},
		{"memo", 1, false},
		{"memo", 2, true},
		{"mamary", 2, false},
		{"memxxy", 2, false},
	} {
		if got := IsTypo(c.typed, "memory", c.mostAdded); got != c.want {
			t.Errorf("%q with up to %d letters added: got %v", c.typed, c.mostAdded, got)
		}
	}
}
