package clienttest

import "io"

// geminiAPI is Google's.
var geminiAPI = modelAPI{endpoint: ":streamGenerateContent", stream: func(w io.Writer, id string, r reply) {
	part := object{"text": r.words}
	if r.tool != "" {
		part = object{"functionCall": object{"id": id, "name": r.tool, "args": r.args}}
	}
	sendEvent(w, object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": r.inputTokens(), "candidatesTokenCount": 1, "totalTokenCount": r.inputTokens() + 1},
	})
}}
