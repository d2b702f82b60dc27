package clienttest

import (
	"fmt"
	"io"
)

// chatAPI is OpenAI's chat completions, which many vendors serve.
var chatAPI = modelAPI{endpoint: "/v1/chat/completions", stream: func(w io.Writer, id string, r reply) {
	delta, stop := object{"role": "assistant", "content": r.words}, "stop"
	if r.tool != "" {
		call := object{"index": 0, "id": id, "type": "function", "function": object{"name": r.tool, "arguments": asJSON(r.args)}}
		delta, stop = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	chunk := object{"id": id, "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
	chunk["choices"] = []object{{"index": 0, "delta": delta}}
	sendEvent(w, chunk)
	chunk["choices"] = []object{{"index": 0, "delta": object{}, "finish_reason": stop}}
	chunk["usage"] = object{"prompt_tokens": r.inputTokens(), "completion_tokens": 1, "total_tokens": r.inputTokens() + 1}
	sendEvent(w, chunk)
	fmt.Fprint(w, "data: [DONE]\n\n")
}}
