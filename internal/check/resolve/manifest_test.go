package resolve

import (
	"strings"
	"testing"
)

// FuzzManifests holds that a parser defines only what its file says.
func FuzzManifests(f *testing.F) {
	f.Add("a b: c\n\techo\nx := y\n%.o: %.c\nalias f := fmt\n@fmt *args:")
	f.Fuzz(func(t *testing.T, content string) {
		for _, m := range []Manifest{parseMakefile(content), parseJustfile(content)} {
			for _, name := range m.Names {
				if name == "" || !strings.Contains(content, name) || !m.Defines(name) {
					t.Fatalf("%q is not defined by %q", name, content)
				}
			}
		}
	})
}
