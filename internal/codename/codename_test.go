package codename

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/files"
)

func TestIn(t *testing.T) {
	for line, want := range map[string]string{
		"Call `pool.release(conn)`, then flush() and closeAll.": "closeAll flush release",
		"Set MAX_RETRIES, not `LOG_*` or `debug`.":              "MAX_RETRIES",
		"`Scheduler` runs on GitHub, macOS and iPhone.":         "Scheduler",
		"See `src/user_store.go`, test_all.py and [it](a_b_c).": "",
		"Run `make build_all TARGET=Linux` (twice).":            "build_all",
		"Send `Content-Type` with the file(s).":                 "",
	} {
		if got := strings.Join(In(line), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestMissing(t *testing.T) {
	unreadable := errors.New("unreadable")
	read := func(path string) (string, error) {
		switch path {
		case "large":
			return "", files.ErrTooLarge
		case "broken":
			return "", unreadable
		}
		return "x.openAll(); closeAllNow()", nil
	}
	missing, err := Missing([]string{"openAll", "closeAll"}, []string{"large", "code"}, read)
	if err != nil || !slices.Equal(missing, []string{"closeAll"}) {
		t.Errorf("got %q, %v", missing, err)
	}
	if _, err := Missing([]string{"closeAll"}, []string{"broken", "code"}, read); !errors.Is(err, unreadable) {
		t.Errorf("a file that may have the name was not read, and the error is %v", err)
	}
}
