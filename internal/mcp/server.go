// Package mcp serves the use cases of internal/app as tools of the Model Context Protocol.
//
// It keeps nothing between calls. Each opens the repository anew, and so sees the commits and edits made since the last.
package mcp

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxjournal/internal/app"
	"ctxjournal/internal/text"
)

// instructions is all that some clients show of a server until the model searches for its tools. Codex keeps about 250 characters.
const instructions = "This project's memory. Use recall before changing unfamiliar code and when an error puzzles you. " +
	"Use remember when you learn something that the code does not show."

// server is the SDK's server, with what each call needs.
type server struct {
	*sdk.Server
	env app.Env
}

// Serve answers one client until it closes in, or ctx is done.
func Serve(ctx context.Context, env app.Env, version string, in io.Reader, out io.Writer) error {
	options := &sdk.ServerOptions{Instructions: instructions, Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}}
	s := server{sdk.NewServer(&sdk.Implementation{Name: "ctxjournal", Version: version}, options), env}
	addTools(s)
	return s.Run(ctx, transport{in, out})
}

// addTool offers a function as a tool. The SDK checks the arguments against their type, and reports an error as the tool's result.
func addTool[Arguments any](s server, tool sdk.Tool, answer func(*app.Workspace, Arguments) ([]string, error)) {
	tool.InputSchema = schemaOf[Arguments]()
	tool.Annotations.OpenWorldHint = new(false)
	sdk.AddTool(s.Server, &tool, func(ctx context.Context, _ *sdk.CallToolRequest, arguments Arguments) (*sdk.CallToolResult, any, error) {
		lines, err := app.Run(ctx, s.env, answer, arguments)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text.Visible(strings.Join(lines, "\n"))}}}, nil, err
	})
}

// schemaOf describes a tool's arguments. It gives a list one type, not "null or array", which some models' APIs refuse.
func schemaOf[Arguments any]() *jsonschema.Schema {
	list := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	schema, err := jsonschema.For[Arguments](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[[]string](): list}})
	if err != nil {
		panic(fmt.Sprintf("the arguments of a tool have no schema: %v", err))
	}
	if schema.Properties == nil { // some APIs require the member
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	return schema
}
