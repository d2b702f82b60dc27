package clienttest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// marker matches what each $MARK of a layout becomes: the file's name and a number, in brackets.
var marker = regexp.MustCompile(`\{mark [^{}\n]+\}`)

// marked gives each $MARK in the files a text of its own.
func marked(files tree) tree {
	files = maps.Clone(files)
	for name, content := range files {
		for n := 1; strings.Contains(content, "$MARK"); n++ {
			content = strings.Replace(content, "$MARK", fmt.Sprintf("{mark %s#%d}", name, n), 1)
		}
		files[name] = content
	}
	return files
}

// The first request must hold the markers that `context --show` prints, no others, and in that order. It must hold each line, too.
func TestContextShowsWhatIsSent(t *testing.T) {
	layouts := commonLayouts
	if !testing.Short() {
		layouts = slices.Concat(commonLayouts, rarerLayouts)
	}
	forEachClient(t, func(t *testing.T, c client) {
		for _, l := range layouts {
			t.Run(l.name, func(t *testing.T) { testLayout(t, c, l) })
		}
	})
}

func testLayout(t *testing.T, c client, l layout) {
	p := newProject(t, marked(l.files))
	if l.init {
		p.run("ctxjournal", "init")
		p.commit("Learn\n\nMemory: The lesson is {mark lesson}.")
	}
	if l.hooks {
		p.run("ctxjournal", "init", allHooks)
	}
	shown := p.run("ctxjournal", "context", l.start, "--agent", c.name, "--show")
	sent := p.converse(c, l.start)[0]
	shownMarks, sentMarks := marker.FindAllString(shown, -1), marker.FindAllString(sent, -1)
	if l.hooks { // context lists a hook's text last, wherever the client puts it
		slices.Sort(shownMarks)
		slices.Sort(sentMarks)
	}
	if !slices.Equal(shownMarks, sentMarks) {
		t.Fatalf("\nshown: %s\n sent: %s", shownMarks, sentMarks)
	}
	for line := range strings.Lines(shown) {
		line = strings.TrimSpace(line)
		isOurs := strings.HasPrefix(line, "==> ") || strings.HasPrefix(line, "[cut off")
		if !isOurs && !strings.Contains(sent, line) {
			t.Errorf("shown, and not sent: %q", line)
		}
	}
}
