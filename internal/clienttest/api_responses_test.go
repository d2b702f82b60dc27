package clienttest

import "io"

// responsesAPI is OpenAI's newer one.
var responsesAPI = modelAPI{endpoint: "/v1/responses", stream: func(w io.Writer, id string, r reply) {
	item := object{"type": "message", "id": "msg_" + id, "role": "assistant", "content": []object{{"type": "output_text", "text": r.words}}}
	if r.tool != "" {
		item = object{"type": "function_call", "call_id": id, "name": r.tool, "arguments": asJSON(r.args)}
	}
	if r.namespace != "" {
		item["namespace"] = r.namespace
	}
	usage := object{"input_tokens": r.inputTokens(), "output_tokens": 1, "total_tokens": r.inputTokens() + 1}
	sendEvent(w, object{"type": "response.created", "response": object{"id": id}})
	sendEvent(w, object{"type": "response.output_item.done", "item": item})
	sendEvent(w, object{"type": "response.completed", "response": object{"id": id, "usage": usage}})
}}
