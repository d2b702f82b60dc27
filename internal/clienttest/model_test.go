package clienttest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// summary is the model's answer to each request that is not a turn of the conversation.
const summary = "The work so far went well."

// object is a JSON object that the model sends.
type object = map[string]any

// reply is one answer of the model: a call of a tool or, with no tool, words that end its turn.
type reply struct {
	tool      string
	namespace string // of the tool, in the Responses API
	args      object
	words     string

	fillsContext bool // the reply says that the context window is full, so that the client compacts the conversation
}

// inputTokens is the size that the reply reports for the conversation.
func (r reply) inputTokens() int {
	if r.fillsContext {
		return 2_000_000
	}
	return 100
}

// modelAPI is one vendor's way to ask a model.
type modelAPI struct {
	endpoint string // how the path of a request ends
	stream   func(w io.Writer, id string, r reply)
}

// model is a server that gives its replies in order, whatever it is asked, and keeps the requests.
type model struct {
	api modelAPI

	mu       sync.Mutex
	script   []reply
	requests []request // those that the script answered
	asides   []request // those for a title, a summary and the like
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || !strings.HasSuffix(r.URL.Path, m.api.endpoint) {
		http.NotFound(w, r)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	answer, asked := reply{words: summary}, request(body)
	switch {
	case asked.isAside():
		m.asides = append(m.asides, asked)
	case len(m.requests) < len(m.script):
		answer = m.script[len(m.requests)]
		m.requests = append(m.requests, asked)
	default:
		http.Error(w, "the script has ended", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	m.api.stream(w, fmt.Sprint("call_", len(m.requests), "_", len(m.asides)), answer)
}

// sendEvent writes one server-sent event, under the name of its type if it has one.
func sendEvent(w io.Writer, data object) {
	if name, isNamed := data["type"]; isNamed {
		fmt.Fprintf(w, "event: %s\n", name)
	}
	fmt.Fprintf(w, "data: %s\n\n", asJSON(data))
}

func asJSON(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

// request is the JSON that a client sent. Each holds the whole conversation so far.
type request []byte

// isAside reports whether the request is not a turn of the conversation. It then offers no tools, or asks for a summary.
func (r request) isAside() bool {
	var fields struct{ Tools []json.RawMessage }
	hasTools := json.Unmarshal(r, &fields) == nil && len(fields.Tools) > 0
	return !hasTools || bytes.Contains(r, []byte("create a detailed summary of the conversation so far"))
}

// text returns all the strings in the request, in order, each on lines of its own.
func (r request) text() string {
	var all strings.Builder
	for decoder := json.NewDecoder(bytes.NewReader(r)); ; {
		token, err := decoder.Token()
		if err != nil {
			return all.String()
		}
		if words, isString := token.(string); isString {
			all.WriteString(words + "\n")
		}
	}
}
