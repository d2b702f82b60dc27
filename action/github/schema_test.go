//go:build schemas

package github

import (
	"encoding/json"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

type schema struct {
	Ref        string `json:"$ref"`
	Type       string
	OneOf      []schema
	Items      *schema
	Properties map[string]schema
}

// openAPI is GitHub's description of its API.
type openAPI struct {
	Components struct{ Schemas map[string]schema }
	Paths      map[string]map[string]struct {
		RequestBody struct {
			Content map[string]struct{ Schema schema }
		}
	}
}

// compare checks that a type has the schema's JSON type, and that each of its fields is in the schema.
func (api openAPI) compare(t *testing.T, name string, ours reflect.Type, theirs schema) {
	if len(theirs.OneOf) > 0 { // the others stand for no value, or have the same fields
		theirs = theirs.OneOf[0]
	}
	if theirs.Ref != "" {
		theirs = api.Components.Schemas[path.Base(theirs.Ref)]
	}
	if ours.Kind() == reflect.Pointer {
		ours = ours.Elem()
	}
	switch ours {
	case reflect.TypeFor[time.Time](), reflect.TypeFor[[]byte](), reflect.TypeFor[json.RawMessage]():
		ours = reflect.TypeFor[string]()
	}
	jsonTypes := map[reflect.Kind]string{
		reflect.String: "string", reflect.Int: "integer", reflect.Int64: "integer", reflect.Bool: "boolean", reflect.Struct: "object", reflect.Slice: "array",
	}
	switch {
	case theirs.Type == "":
		t.Errorf("%s is not in the schema", name)
	case jsonTypes[ours.Kind()] != theirs.Type:
		t.Errorf("%s is a %s, and %q in the schema", name, ours, theirs.Type)
	case ours.Kind() == reflect.Slice:
		api.compare(t, name+"[]", ours.Elem(), *theirs.Items)
	case ours.Kind() == reflect.Struct:
		for field := range ours.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			api.compare(t, name+"."+key, field.Type, theirs.Properties[key])
		}
	}
}

// TestFieldsFollowTheSchemas holds the types that both the client and the stand-in use against GitHub's description.
// That is not part of the project, so .ci/action downloads it and runs this test.
func TestFieldsFollowTheSchemas(t *testing.T) {
	data, err := os.ReadFile(os.Getenv("GITHUB_OPENAPI"))
	if err != nil {
		t.Fatalf("GITHUB_OPENAPI must name api.github.com.json: %v", err)
	}
	var api openAPI
	if err := json.Unmarshal(data, &api); err != nil {
		t.Fatal(err)
	}
	for name, reply := range map[string]reflect.Type{
		"pull-request":                        reflect.TypeFor[Pull](),
		"pull-request-simple":                 reflect.TypeFor[Pull](),
		"commit":                              reflect.TypeFor[Commit](),
		"issue-event":                         reflect.TypeFor[IssueEvent](),
		"full-repository":                     reflect.TypeFor[Repository](),
		"git-commit":                          reflect.TypeFor[Stored](),
		"repository-collaborator-permission":  reflect.TypeFor[Access](),
		"repository-rule-required-signatures": reflect.TypeFor[Rule](),
	} {
		api.compare(t, name, reply, api.Components.Schemas[name])
	}
	// Comment serves three kinds of reply. Each lacks some of its fields, and must have all the others.
	for name, lacks := range map[string][]string{
		"issue-comment":               {"path", "submitted_at", "state"},
		"pull-request-review":         {"path", "created_at"},
		"pull-request-review-comment": {"submitted_at", "state"},
	} {
		for field := range reflect.TypeFor[Comment]().Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); !slices.Contains(lacks, key) {
				api.compare(t, name+"."+key, field.Type, api.Components.Schemas[name].Properties[key])
			}
		}
	}
	for call, body := range map[string]reflect.Type{
		"/git/blobs":   reflect.TypeFor[NewBlob](),
		"/git/trees":   reflect.TypeFor[NewTree](),
		"/git/commits": reflect.TypeFor[NewCommit](),
		"/git/refs":    reflect.TypeFor[RefUpdate](),
		"/pulls":       reflect.TypeFor[draft](),
	} {
		api.compare(t, "POST "+call, body, api.Paths["/repos/{owner}/{repo}"+call]["post"].RequestBody.Content["application/json"].Schema)
	}
}
