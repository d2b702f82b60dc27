package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"ctxjournal/internal/gittest"
)

// TestRandomHistories drives real git and the real hooks at random. After each step, the journal
// must be what the commit messages, and those that were squashed away, say it is. HISTORIES sets how many seeds run.
func TestRandomHistories(t *testing.T) {
	seeds, err := strconv.Atoi(cmp.Or(os.Getenv("HISTORIES"), "6"))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			w := newWalk(t, uint64(seed))
			steps := []func(){w.commit, w.commit, w.commit, w.replace, w.amend, w.revert, w.revert, w.switchBranch, w.switchBranch, w.merge, w.merge, w.rebase, w.pick,
				w.squash, w.squash, w.resetAndCorrect, w.commitWithoutHooks, w.editByHand}
			if w.hasPackages {
				steps = append(steps, w.addPage, w.addPage, w.movePackage, w.deletePage)
			}
			for range 30 {
				w.Now = w.Now.Add(time.Duration(w.IntN(32)) * time.Hour)
				steps[w.IntN(len(steps))]()
				w.verify()
			}
			t.Logf("folded: %v", w.sawFolded)
		})
	}
}

const walkBudget = 36

// walkRules is the hand-written part of the page. Commit "hN" revises rule N.
const walkRules = "# Memory\n\n## Rules\n\n- Rule 0 is as it was.\n- Stays.\n- Rule 1 is as it was.\n- Stays too.\n- Rule 2 is as it was.\n"

var walkBranches = []string{"main", "one", "two"}

// walk is one random history. Commit "cN" adds file N and states "Lesson N".
type walk struct {
	*gittest.Repo
	*rand.Rand
	t        *testing.T
	count    int
	reverted map[string]bool // by author time: each commit is reverted once at most, so reverts form chains
	trail    []string

	squashed   map[string][]string // by subject, the commits that were squashed into a commit
	caughtUp   map[string]bool     // by author time, the commits that hold another's entry
	rulesTaken int
	sawFolded  bool

	hasPackages bool            // its commits lie in the folders of walkPackages too
	hasMoved    map[string]bool // by package: each moves once at most
}

func newWalk(t *testing.T, seed uint64) *walk {
	w := &walk{Repo: gittest.New(t), Rand: rand.New(rand.NewPCG(seed, 1)), t: t, reverted: map[string]bool{}}
	w.squashed, w.caughtUp = map[string][]string{}, map[string]bool{}
	budget := walkBudget
	if seed%2 == 0 {
		budget = 26
	}
	w.Write(".ctxjournal", fmt.Sprintf("[budget]\nmaxLines = %d\n", budget))
	w.Write("MEMORY.md", walkRules)
	w.Run("ctxjournal", "init")
	if seed%3 != 0 {
		w.addPackages()
	}
	w.Commit("Adopt")
	w.Now = time.Date(w.Now.Year(), time.December, 24, 12, 0, 0, 0, time.UTC)
	for range w.IntN(7) { // so that the branches share days to fold, and run into a new year
		w.Now = w.Now.AddDate(0, 0, 1)
		w.commit()
	}
	for _, branch := range walkBranches[1:] {
		w.Git("branch", branch)
	}
	return w
}

// do runs git. It may stop on a conflict in the walk's own files, and never in the journal.
func (w *walk) do(args ...string) {
	out, err := w.Try("git", args...)
	w.trail = append(w.trail, "git "+strings.Join(args, " ")+"\n"+out)
	if strings.Contains(out, "ctxjournal: post-") || strings.Contains(out, "deferred") {
		w.fail("a hook gave up")
	}
	if err == nil {
		return
	}
	if conflicts := w.Git("diff", "--name-only", "--diff-filter=U"); strings.Contains(conflicts, ".md") && !w.isAboutMissingPage() {
		w.fail("conflict in %s", conflicts)
	}
	_, _ = w.Try("git", args[0], "--abort")
	w.Git("reset", "-q", "--hard")
}

func (w *walk) fail(format string, args ...any) {
	w.t.Fatalf("%s\n\n%s\n\n%s\n%s", fmt.Sprintf(format, args...), strings.Join(w.trail, "\n"), strings.Join(w.pages(), "\n"), w.Read("docs/memory/log.md"))
}

func (w *walk) commitWith(options ...string) {
	w.count++
	w.Write(path.Join(w.anyFolder(), strconv.Itoa(w.count)), "content\n")
	w.Git("add", "-A")
	key := "Memory"
	if w.IntN(12) == 0 {
		key = "Memory-Pinned"
	}
	w.do(append([]string{"commit", "-m", fmt.Sprintf("c%d", w.count), "--trailer", fmt.Sprintf("%s: Lesson %d.", key, w.count)}, options...)...)
}

func (w *walk) commit() { w.commitWith() }

func (w *walk) replace() {
	if shown := bulletPattern.FindAllStringSubmatch(strings.Join(w.pages(), ""), -1); shown != nil {
		w.commitWith("--trailer", "Memory-Replaces: "+shown[w.IntN(len(shown))][2])
	}
}

func (w *walk) head(format string) string { return w.Git("log", "-1", "--format="+format) }

// mayReword reports whether HEAD is a plain commit with a lesson, which no other branch has, nor a copy of it.
func (w *walk) mayReword() bool {
	subject := w.head("%s")
	shared := strings.Contains(w.Git("branch", "--contains", "HEAD"), "\n") || w.Git("log", "--all", "--format=%s", "--grep=^"+subject+"$") != subject
	return !shared && strings.HasPrefix(subject, "c") && w.squashed[subject] == nil && !w.caughtUp[w.head("%at")]
}

func (w *walk) amend() {
	if w.mayReword() {
		w.commitWith("--amend")
	}
}

func (w *walk) resetAndCorrect() {
	if w.mayReword() {
		w.do("reset", []string{"--soft", "--mixed"}[w.IntN(2)], "HEAD~")
		w.commit()
	}
}

// squash makes two commits, and then one of them, in one of the ways that git has.
func (w *walk) squash() {
	var parts []string
	for range 2 {
		w.commit()
		parts = append(parts, w.head(logFormat))
	}
	tip := w.head("%H")
	w.count++
	subject := fmt.Sprintf("c%d", w.count)
	switch way := w.IntN(4); way {
	case 0:
		w.do("reset", "--soft", "HEAD~2")
		w.do("commit", "-m", subject)
	case 1:
		w.do("-c", "sequence.editor=sh -c 'sed 2s/^pick/fixup/ \"$0\" >\"$0.new\" && mv \"$0.new\" \"$0\"'", "rebase", "-i", "HEAD~2")
		subject, parts = w.head("%s"), parts[1:]
	default:
		w.do("reset", "--hard", "HEAD~2")
		w.do("merge", "--squash", tip)
		message := subject
		if way == 2 {
			message += "\n\n" + w.Read(".git/SQUASH_MSG")
		}
		w.do("commit", "-m", message)
	}
	w.squashed[subject] = parts
}

func (w *walk) commitWithoutHooks() {
	hooked := w.Env
	w.Env = append(slices.Clip(hooked), "CTXJOURNAL=0")
	w.commit()
	w.Env = hooked
	w.commit()
	w.caughtUp[w.head("%at")] = true
}

func (w *walk) editByHand() {
	rule := fmt.Sprintf("Rule %d is ", w.rulesTaken)
	if page := w.Read("MEMORY.md"); strings.Contains(page, rule) {
		w.Write("MEMORY.md", strings.Replace(page, rule+"as it was", rule+"revised", 1))
		w.do("commit", "-am", fmt.Sprintf("h%d", w.rulesTaken))
		w.reverted[w.head("%at")] = true
		w.rulesTaken++
	}
}

func (w *walk) anyOf(selection ...string) (id, stamp string, found bool) {
	list := strings.Split(w.Git(append([]string{"log", "--no-merges", "--min-parents=1", "--format=%H %at"}, selection...)...), "\n")
	return strings.Cut(list[w.IntN(min(len(list), 6))], " ")
}

func (w *walk) revert() {
	if id, stamp, found := w.anyOf("HEAD"); found && !w.reverted[stamp] {
		w.reverted[stamp] = true
		w.do("revert", "--no-edit", id)
	}
}

func (w *walk) other() string { return walkBranches[w.IntN(len(walkBranches))] }
func (w *walk) switchBranch() { w.do("switch", w.other()) }
func (w *walk) merge()        { w.do("merge", "--no-edit", w.other()) }
func (w *walk) rebase()       { w.do("rebase", w.other()) }

// pick leaves out a reverted commit: picking one brings its entry back, which its message does not show.
// It also leaves out one that caught up on another, whose entry would come along.
func (w *walk) pick() {
	if id, stamp, found := w.anyOf("--invert-grep", "--grep=Replaces", "--grep=reverts", "--cherry-pick", "--right-only", "HEAD..."+w.other()); found && !w.reverted[stamp] && !w.caughtUp[stamp] {
		w.do("cherry-pick", id)
	}
}

var (
	bulletPattern  = regexp.MustCompile(`(?m)^- (?:(\S+): )?(Lesson \d+)\.(?: \(in \S+\))?$`)
	statedPattern  = regexp.MustCompile(`(?m)^Memory(-Pinned|-Replaces)?: (Lesson \d+)`)
	revertPattern  = regexp.MustCompile(`^\d+ \S+ Re(?:vert|apply) .*"c(\d+)"`)
	loggedPattern  = regexp.MustCompile(`(?m) (?:captured|pinned) memory: (Lesson \d+)\.`)
	headingPattern = regexp.MustCompile(`(?m)^## (.*)$`)
)

// logFormat describes a commit by its author time, date and message.
const logFormat = "%at %as %B"

// lesson is what the commit messages say of one lesson.
type lesson struct {
	heading  string
	replaced bool
	reverts  map[string]bool
}

func (l *lesson) holds() bool { return !l.replaced && (l.heading == "Pinned" || len(l.reverts)%2 == 0) }

func (w *walk) lessons() map[string]*lesson {
	lessons := map[string]*lesson{}
	of := func(name string) *lesson {
		lessons[name] = cmp.Or(lessons[name], &lesson{reverts: map[string]bool{}})
		return lessons[name]
	}
	commits := strings.Split(strings.TrimSuffix(w.Git("log", "-z", "--format="+logFormat), "\x00"), "\x00")
	for _, commit := range commits {
		commits = append(commits, w.squashed[strings.Fields(commit)[2]]...)
	}
	for _, commit := range commits {
		if undone := revertPattern.FindStringSubmatch(commit); undone != nil {
			numbers := []string{undone[1]}
			for _, part := range w.squashed["c"+undone[1]] {
				numbers = append(numbers, strings.Fields(part)[2][1:])
			}
			for _, number := range numbers {
				of("Lesson " + number).reverts[strings.Fields(commit)[0]] = true
			}
		}
		for _, stated := range statedPattern.FindAllStringSubmatch(commit, -1) {
			switch l := of(stated[2]); stated[1] {
			case "-Replaces":
				l.replaced = true
			case "-Pinned":
				l.heading = "Pinned"
			default:
				l.heading = strings.Fields(commit)[1]
			}
		}
	}
	return lessons
}

func (w *walk) verify() {
	if status := w.Git("status", "--short"); status != "" {
		w.fail("the work tree is dirty: %s", status)
	}
	page, log, lessons := strings.Join(w.pages(), ""), w.Read("docs/memory/log.md"), w.lessons()
	rules := strings.TrimPrefix(walkRules, "# Memory\n")
	for subject := range strings.FieldsSeq(w.Git("log", "--format=%s", "--grep=^h[0-9]$")) {
		rules = strings.Replace(rules, subject[1:]+" is as it was", subject[1:]+" is revised", 1)
	}
	if !strings.Contains(page, rules) {
		w.fail("the hand-written text is not\n%s", rules)
	}
	shown := map[string]bool{}
	for _, at := range bulletPattern.FindAllStringSubmatchIndex(page, -1) {
		name, headings := page[at[4]:at[5]], headingPattern.FindAllStringSubmatch(page[:at[0]], -1)
		place := headings[len(headings)-1][1]
		if at[2] >= 0 && page[at[2]:at[2]+4] == place { // it is folded, under its year
			place, w.sawFolded = page[at[2]:at[3]], true
		}
		if l := lessons[name]; l == nil || !l.holds() || shown[name] || place != l.heading {
			w.fail("%s is doubled, misplaced or retired: %+v", name, l)
		}
		shown[name] = true
	}
	var logged []string
	for _, event := range loggedPattern.FindAllStringSubmatch(log, -1) {
		if lessons[event[1]] == nil || slices.Contains(logged, event[1]) {
			w.fail("%s is logged twice, or is in no commit", event[1])
		}
		logged = append(logged, event[1])
	}
	rows, _ := w.Try("ctxjournal", "recall", "-n", "0", "--format", "json") // it fails when it finds nothing
	for name, l := range lessons {
		pruned := regexp.MustCompile(`"text": "` + name + `\.",\s+"state": "pruned"`).MatchString(rows)
		if l.heading != "" && (!slices.Contains(logged, name) || l.holds() && shown[name] == pruned) {
			w.fail("%s is lost: %+v", name, l)
		}
	}
	if again := w.Run("ctxjournal", "sync", "--dry-run"); !strings.Contains(again, "up to date") {
		w.fail("a second run would change something:\n%s", again)
	}
}
