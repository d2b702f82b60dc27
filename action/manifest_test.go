package action

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type manifest struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func readManifest(t *testing.T) (m manifest) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(readFile(t, "../action.yml")), &m); err != nil {
		t.Fatal(err)
	}
	return m
}

// A real runner sets no INPUT_ variable for a composite action, though act does.
func TestEveryInputIsMappedReadAndDocumented(t *testing.T) {
	m, docs := readManifest(t), readFile(t, "../docs/action.md")
	mapped, readers := map[string]string{}, readFile(t, "get-binary.sh")
	for _, step := range m.Runs.Steps {
		maps.Copy(mapped, step.Env)
		if readers += step.Run; strings.Contains(step.Run, "${{") {
			t.Errorf("an expression is expanded in the script %q", step.Run)
		}
	}
	var defaults []string
	for name, input := range m.Inputs {
		variable := inputVariable(name)
		if mapped[variable] != "${{ inputs."+name+" }}" || !strings.Contains(docs, "| `"+name+"` | input |") {
			t.Errorf("%s is not mapped to %s, or not documented", name, variable)
		}
		changed, _ := readInputs(&runner{env: []string{variable + "=true"}})
		if unset, _ := readInputs(&runner{}); changed == unset && !strings.Contains(readers, variable) {
			t.Errorf("nothing reads %s", variable)
		}
		if name != "token" {
			defaults = append(defaults, variable+"="+input.Default)
		}
	}
	declared, err := readInputs(&runner{env: defaults})
	if unset, _ := readInputs(&runner{}); err != nil || declared != unset {
		t.Errorf("action.yml's defaults are %+v, %v; the program's are %+v", declared, err, unset)
	}
	for _, match := range regexp.MustCompile(`(?:input|flag)\("([a-z-]+)"\)`).FindAllStringSubmatch(readFile(t, "inputs.go"), -1) {
		if _, isDeclared := m.Inputs[match[1]]; !isDeclared {
			t.Errorf("action.yml lacks the input %s", match[1])
		}
	}
}

func TestEveryOutputIsSetAndDocumented(t *testing.T) {
	h, declared := newHub(t), readManifest(t).Outputs
	if set := h.onPush().run().outputs; !slices.Equal(slices.Sorted(maps.Keys(set)), slices.Sorted(maps.Keys(declared))) {
		t.Errorf("set %v, declared %v", set, declared)
	}
	for name, output := range declared {
		h.holds(output.Value, "steps.run.outputs."+name+" ")
		h.holds(readFile(t, "../docs/action.md"), "| `"+name+"` | output |")
	}
}
