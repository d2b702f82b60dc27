package git

import "testing"

func TestParentsLast(t *testing.T) {
	// The side branch's clock was behind, so git lists it after the commit that it started from.
	listed := []*Commit{
		{ID: "merge", Parents: []string{"main", "side"}}, {ID: "main", Parents: []string{"fork"}},
		{ID: "fork", Parents: []string{"root"}}, {ID: "root", Parents: []string{"unlisted"}}, {ID: "side", Parents: []string{"fork"}},
	}
	got := ""
	for _, c := range ParentsLast(listed) {
		got += c.ID + " "
	}
	if want := "merge main side fork root "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
