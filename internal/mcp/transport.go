package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// transport is the SDK's own, with two changes. A line that is no message gets an error, where the SDK would end the session.
// And the calls that came before the end of the input are answered, where the SDK would abandon them.
type transport struct {
	in  io.Reader
	out io.Writer
}

func (t transport) Connect(ctx context.Context) (sdk.Connection, error) {
	out := &output{to: t.out}
	messages, feed := io.Pipe()
	go func() { feed.CloseWithError(copyMessages(feed, t.in, out)) }()
	connection, err := (&sdk.IOTransport{Reader: messages, Writer: out}).Connect(ctx)
	closed, closeNow := context.WithCancel(ctx)
	return &inTurn{Connection: connection, turn: make(chan struct{}, 1), closed: closed.Done(), closeNow: closeNow}, err
}

// output is a stream that takes one line at a time from several writers. Its owner closes it.
type output struct {
	lock sync.Mutex
	to   io.Writer
}

func (o *output) Write(line []byte) (int, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.to.Write(line)
}

func (*output) Close() error { return nil }

// copyMessages passes on the lines that are messages, and answers the others with an error.
func copyMessages(to io.Writer, from io.Reader, answers io.Writer) (err error) {
	const refusal = `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}` + "\n"
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, sdk.DefaultMaxLineLength)
	for err == nil && lines.Scan() {
		switch line := bytes.TrimSpace(lines.Bytes()); {
		case len(line) == 0:
		case !json.Valid(line):
			_, err = fmt.Fprintf(answers, refusal, jsonrpc.CodeParseError, "the line is not JSON")
		case !isMessage(line) && !isBatch(line):
			_, err = fmt.Fprintf(answers, refusal, jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message")
		default:
			_, err = fmt.Fprintf(to, "%s\n", line)
		}
	}
	if err != nil {
		return err
	}
	return lines.Err()
}

func isMessage(value json.RawMessage) bool {
	_, err := jsonrpc.DecodeMessage(value)
	return err == nil
}

func isBatch(value json.RawMessage) bool {
	var batch []json.RawMessage
	return json.Unmarshal(value, &batch) == nil && len(batch) > 0 && !slices.ContainsFunc(batch, func(v json.RawMessage) bool { return !isMessage(v) })
}

// inTurn is a connection that holds back each call, and the end of the input, until the call before it has been answered.
// So a call sees what the earlier ones wrote. A notification, such as one that cancels the running call, does not wait.
type inTurn struct {
	sdk.Connection
	turn     chan struct{} // full while a call runs
	running  atomic.Pointer[jsonrpc.Request]
	closed   <-chan struct{}
	closeNow func()
}

// endlessCall is the one method that is not answered until the client cancels it.
const endlessCall = "subscriptions/listen"

func (c *inTurn) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	request, _ := message.(*jsonrpc.Request)
	needsAnswer := request != nil && request.IsCall() && request.Method != endlessCall
	if needsAnswer || err != nil {
		select {
		case c.turn <- struct{}{}:
			c.running.Store(request)
		case <-c.closed:
			return nil, io.EOF
		}
	}
	return message, err
}

func (c *inTurn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	response, _ := message.(*jsonrpc.Response)
	if running := c.running.Load(); response != nil && running != nil && response.ID == running.ID {
		c.running.Store(nil)
		<-c.turn
	}
	return err
}

func (c *inTurn) Close() error {
	c.closeNow()
	return c.Connection.Close()
}
