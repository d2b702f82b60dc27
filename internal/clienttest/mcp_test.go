package clienttest

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestMCPServer(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		t.Run("at the top", func(t *testing.T) { testMCPServer(t, c, ".") })
		t.Run("in a subfolder", func(t *testing.T) {
			skipIf(t, c.noSettingsBelowTop)
			testMCPServer(t, c, "web")
		})
	})
}

func testMCPServer(t *testing.T, c client, start string) {
	p := newMemoryProject(t, marked(everyAgent), "--mcp")
	p.write(c.ownMCPFile)
	c.command = slices.Concat(c.command, c.allowRetire)
	pageLessonID, _, _ := strings.Cut(p.run("ctxjournal", "recall", "Tuesdays"), " ")
	steps := []struct {
		tool   string
		args   object
		answer string // some of it
	}{
		{"recall", object{"query": "refunds"}, payLesson},
		{"remember", object{"text": newLesson, "until": "someday"}, "YYYY-MM-DD"},
		{"remember", object{"text": newLesson}, "next commit"},
		{"recall", object{"query": "coupons"}, newLesson},
		{"retire", object{"ids": []string{pageLessonID}}, "retired " + pageLessonID},
		{"review", object{}, "No entry is in doubt"},
		{"check", object{}, "context files"},
	}
	var replies []reply
	for _, step := range steps {
		replies = append(replies, c.callMCP(step.tool, step.args))
	}
	requests := p.converse(c, start, replies...)
	for i, step := range steps {
		if strings.Count(requests[i+1], step.answer) <= strings.Count(requests[i], step.answer) {
			t.Errorf("the answer to %s %s lacks %q", step.tool, asJSON(step.args), step.answer)
		}
	}
	p.commit("Go on")
	p.expectCommittedLesson()
	expectLessons(t, "after retire", p.read("MEMORY.md"))
}

func TestMCPInspector(t *testing.T) {
	needSandbox(t)
	p := newMemoryProject(t, tree{})
	inspect := func(args ...string) (string, error) {
		out, err := p.start(".", nil, append([]string{packageDir + ".bin/mcp-inspector", "--cli", "ctxjournal", "mcp", "--method"}, args...))
		return string(out), err
	}

	out, err := inspect("tools/list")
	var list struct {
		Tools []struct {
			Name        string
			Annotations struct{ ReadOnlyHint bool }
		}
	}
	if err != nil || json.NewDecoder(strings.NewReader(out)).Decode(&list) != nil {
		t.Fatalf("tools/list: %v\n%s", err, out)
	}
	var readers, writers []string
	for _, tool := range list.Tools {
		if tool.Annotations.ReadOnlyHint {
			readers = append(readers, tool.Name)
		} else {
			writers = append(writers, tool.Name)
		}
	}
	slices.Sort(readers)
	slices.Sort(writers)
	if !slices.Equal(readers, []string{"check", "recall", "review"}) || !slices.Equal(writers, []string{"remember", "retire"}) {
		t.Errorf("the tools that read are %q, and those that write are %q", readers, writers)
	}

	if out, err := inspect("tools/call", "--tool-name", "recall", "--tool-arg", "query=web/pay.ts"); err != nil || !strings.Contains(out, payLesson) {
		t.Errorf("recall: %v\n%s", err, out)
	}
	if out, _ := inspect("tools/call", "--tool-name", "recall"); !strings.Contains(out, `"isError": true`) || !strings.Contains(out, "query") {
		t.Errorf("recall with no query should answer with an error:\n%s", out)
	}
	if out, err := inspect("tools/call", "--tool-name", "remember", "--tool-arg", "text="+newLesson); err != nil {
		t.Fatalf("remember: %v\n%s", err, out)
	}
	p.commit("Go on")
	p.expectCommittedLesson()
}
