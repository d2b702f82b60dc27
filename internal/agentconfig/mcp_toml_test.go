package agentconfig

import (
	"strings"
	"testing"
)

func TestAddingAndRemovingLeavesTOMLAsItWas(t *testing.T) {
	f := tomlServers{}
	for _, before := range []string{
		"",
		"model = \"a\" # fast\n",
		"\ufeff# Ours\r\n[mcp_servers.docs]\r\ncommand = \"docs\"\r\n\r\n# The end\r\n",
		"notes = '''\n[mcp_servers.ctxjournal]\n'''\n\n",
	} {
		added, err := f.Add(before, Program)
		if !f.Has(added) || err != nil || !strings.HasPrefix(added, before) {
			t.Errorf("%q became %q: %v", before, added, err)
		}
		if after, err := f.Remove(added); after != before || err != nil {
			t.Errorf("%q came back as %q: %v", before, after, err)
		}
	}
}

func TestRemovingATableThatTheUserChanged(t *testing.T) {
	const before = "a = 1\n\n[mcp_servers.\"ctxjournal\"]\nargs = [\n  \"mcp\",\n]\n[mcp_servers.ctxjournal.env]\nA = \"1\"\n\n# Docs\n[mcp_servers.ctxjournal2]\n"
	if after, err := (tomlServers{}).Remove(before); after != "a = 1\n\n# Docs\n[mcp_servers.ctxjournal2]\n" || err != nil {
		t.Errorf("got %q, %v", after, err)
	}
}

func TestTOMLThatLinesCannotEditIsRefused(t *testing.T) {
	if after, err := (tomlServers{}).Add("mcp_servers = {docs = {}}\n", Program); err == nil {
		t.Errorf("got %q", after)
	}
	if after, err := (tomlServers{}).Remove("[mcp_servers]\nctxjournal = {}\n"); err == nil {
		t.Errorf("got %q", after)
	}
}

func FuzzTOML(f *testing.F) {
	f.Add("a = [\n[1],\n]\n[b]\n")
	f.Fuzz(func(t *testing.T, before string) {
		servers := tomlServers{}
		if has, err := servers.find(before); has || err != nil {
			return
		}
		added, err := servers.Add(before, Program)
		if err != nil {
			return
		}
		trim := func(s string) string { return strings.Trim(s, "\ufeff \t\r\n") }
		if after, err := servers.Remove(added); err != nil || trim(after) != trim(before) {
			t.Fatalf("%q came back as %q: %v", before, after, err)
		}
	})
}
