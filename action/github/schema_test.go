package github

import (
	"encoding/json"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"
	"time"
)

type schema struct {
	Ref        string `json:"$ref"`
	Type       string
	OneOf      []schema
	Properties map[string]schema
}

// TestFieldsFollowTheSchemas holds the types that both the client and the stand-in use against GitHub's OpenAPI description.
func TestFieldsFollowTheSchemas(t *testing.T) {
	if os.Getenv("GITHUB_OPENAPI") == "" {
		t.Skip("GITHUB_OPENAPI does not name api.github.com.json")
	}
	data, err := os.ReadFile(os.Getenv("GITHUB_OPENAPI"))
	if err != nil {
		t.Fatal(err)
	}
	var description struct {
		Components struct{ Schemas map[string]schema }
	}
	if err := json.Unmarshal(data, &description); err != nil {
		t.Fatal(err)
	}
	schemas := description.Components.Schemas
	kinds := map[reflect.Kind]string{reflect.String: "string", reflect.Int: "integer", reflect.Int64: "integer", reflect.Struct: "object", reflect.Bool: "boolean"}
	var compare func(name string, ours reflect.Type, theirs schema)
	compare = func(name string, ours reflect.Type, theirs schema) {
		if len(theirs.OneOf) > 0 { // the others stand for no value
			theirs = theirs.OneOf[0]
		}
		if theirs.Ref != "" {
			theirs = schemas[path.Base(theirs.Ref)]
		}
		if ours.Kind() == reflect.Pointer {
			ours = ours.Elem()
		}
		if ours == reflect.TypeFor[time.Time]() {
			ours = reflect.TypeFor[string]()
		}
		if kinds[ours.Kind()] != theirs.Type {
			t.Errorf("%s is a %s, and %q in the schema", name, ours, theirs.Type)
		} else if ours.Kind() == reflect.Struct {
			for field := range ours.Fields() {
				key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				compare(name+"."+key, field.Type, theirs.Properties[key])
			}
		}
	}
	for name, ours := range map[string]reflect.Type{
		"pull-request": reflect.TypeFor[Pull](), "pull-request-simple": reflect.TypeFor[Pull](), "commit": reflect.TypeFor[Commit](),
		"issue-comment": reflect.TypeFor[Comment](), "full-repository": reflect.TypeFor[Repository](),
		"git-commit": reflect.TypeFor[Stored](), "issue-event": reflect.TypeFor[IssueEvent](), "repository-collaborator-permission": reflect.TypeFor[Access](),
	} {
		compare(name, ours, schemas[name])
	}
}
