package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// footprint is what a process holds.
type footprint struct{ residentKB, files, children int }

func footprintOf(t *testing.T, pid int) (f footprint) {
	dir := fmt.Sprintf("/proc/%d/", pid)
	status, err := os.ReadFile(dir + "status")
	if err != nil {
		t.Fatal(err)
	}
	_, resident, _ := strings.Cut(string(status), "VmRSS:")
	f.residentKB, _ = strconv.Atoi(strings.Fields(resident)[0])
	open, _ := os.ReadDir(dir + "fd") // the process is there
	f.files = len(open)
	threads, _ := filepath.Glob(dir + "task/*/children") // the pattern is valid
	for _, thread := range threads {
		children, _ := os.ReadFile(thread) // the thread may have ended
		f.children += len(strings.Fields(string(children)))
	}
	return f
}

// TestMCPStaysFlat takes minutes, so it runs only when MCP_CALLS gives a number of calls, such as 10000.
func TestMCPStaysFlat(t *testing.T) {
	count, _ := strconv.Atoi(os.Getenv("MCP_CALLS"))
	if count < 1000 {
		t.Skip("set MCP_CALLS to 1000 or more")
	}
	r := projectWithLesson(t)
	c := connect(t, r, r.Dir)
	calls := [][3]string{
		{"recall", `{"query": "webhook"}`, "Webhooks need"},
		{"recall", `{"query": "src/pay.go", "history": true}`, "Webhooks need"},
		{"remember", `{"text": "Refunds take five days."}`, "remembered"},
		{"review", `{}`, "No entry"},
		{"retire", `{"ids": ["00000000"]}`, "^error: "},
		{"check", `{}`, "^no problems"},
	}
	var first footprint
	for tenth := 1; tenth <= 10 && !t.Failed(); tenth++ {
		var callers sync.WaitGroup
		share := count/10/len(calls) + 1
		for _, call := range calls {
			callers.Go(func() {
				for range share {
					c.expect(call[0], call[1], call[2])
				}
			})
		}
		callers.Wait()
		now := footprintOf(t, c.server.Process.Pid)
		t.Logf("after %d calls: %+v", tenth*share*len(calls), now)
		if first.files == 0 {
			first = now
		}
		if now.residentKB > first.residentKB*3/2 || now.files > first.files || now.children > 0 {
			t.Errorf("it grew from %+v", first)
		}
	}
}
