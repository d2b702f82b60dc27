package clienttest

import "io"

// messagesAPI is Anthropic's.
var messagesAPI = modelAPI{endpoint: "/v1/messages", stream: func(w io.Writer, id string, r reply) {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.words}, "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": id, "name": r.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": asJSON(r.args)}, "tool_use"
	}
	usage := object{"input_tokens": r.inputTokens(), "output_tokens": 1}
	sendEvent(w, object{"type": "message_start", "message": object{
		"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage,
	}})
	sendEvent(w, object{"type": "content_block_start", "index": 0, "content_block": block})
	sendEvent(w, object{"type": "content_block_delta", "index": 0, "delta": delta})
	sendEvent(w, object{"type": "content_block_stop", "index": 0})
	sendEvent(w, object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage})
	sendEvent(w, object{"type": "message_stop"})
}}
