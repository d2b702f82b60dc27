package clienttest

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// The lessons of the project that newMemoryProject makes. No file and no command holds their words.
const (
	pageLesson  = "Releases are cut on Tuesdays."
	payLesson   = "Refunds settle a day late."                // pruned, about web/pay.ts
	mailLesson  = "Bounced mail is retried twice."            // pruned, about web/mail.ts
	cartLesson  = "Empty carts expire after an hour."         // pruned, about web/cart.ts
	errorLesson = "means that the schema registry is asleep." // pruned, about errorText
	otherLesson = "Invoices round half to even."              // pruned, about a file that no test uses

	errorText = "SchemaDriftError: fingerprint mismatch"
)

var lessons = []string{pageLesson, payLesson, mailLesson, cartLesson, errorLesson, otherLesson}

// newMemoryProject makes a repository with one lesson on its page and the others pruned. The flags go to `ctxjournal init`.
func newMemoryProject(t *testing.T, contents tree, flags ...string) *project {
	t.Helper()
	p := newProject(t, contents.with(tree{"web/build.sh": "echo '" + errorText + " in table orders' >&2\nexit 1\n"}))
	p.run("ctxjournal", append([]string{"init"}, flags...)...)
	p.commit("Adopt ctxjournal")
	about := map[string]string{
		"web/pay.ts": payLesson, "web/mail.ts": mailLesson, "web/cart.ts": cartLesson, "api/invoice.go": otherLesson,
		"db/schema.sql": `The error "` + errorText + `" ` + errorLesson,
	}
	for _, file := range slices.Sorted(maps.Keys(about)) {
		p.write(tree{file: "first draft\n"})
		p.commit("Add "+file+"\n\nMemory: "+about[file], "--date=2024-03-01T12:00:00Z")
	}
	p.commit("Plan releases\n\nMemory-Pinned: " + pageLesson)
	p.run("ctxjournal", "prune", "--max-lines", "8")
	p.commit("Prune")
	if held := lessonsIn(p.read("MEMORY.md")); held != pageLesson {
		t.Fatalf("the page should hold only its one lesson:\n%s", p.read("MEMORY.md"))
	}
	return p
}

// lessonsIn lists the project's lessons that a text holds, each as often as it is there.
func lessonsIn(text string) string {
	var found []string
	for _, lesson := range lessons {
		for range strings.Count(text, lesson) {
			found = append(found, lesson)
		}
	}
	return strings.Join(found, " ")
}

// expectLessons checks that a request holds each of the given lessons once, and no other.
func expectLessons(t *testing.T, when, request string, want ...string) {
	t.Helper()
	if got, want := lessonsIn(request), lessonsIn(strings.Join(want, " ")); got != want {
		t.Errorf("%s, the model has %q; want %q", when, got, want)
	}
}

func skipIf(t *testing.T, reason string) {
	t.Helper()
	if reason != "" {
		t.Skip(reason)
	}
}
