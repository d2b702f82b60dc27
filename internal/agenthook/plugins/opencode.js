// Gives opencode the project's memory, through `ctxjournal recall --hook opencode`.
// `ctxjournal init --agent-hooks` writes this file, and replaces any changes to it.
import { execFile } from "node:child_process";

const [program, ...args] = "ctxjournal recall --hook opencode".split(" ");

// Resolves to the text for the model. That is empty after any failure, such as a missing program.
function ask(event) {
  return new Promise((resolve) => {
    const child = execFile(program, args, { timeout: 10000 }, (_, out) => resolve(out));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then((out) => JSON.parse(out).hookSpecificOutput.additionalContext)
    .catch(() => "");
}

export const Ctxjournal = async ({ directory }) => {
  // The text for the start of each session. It stays the same from request to request, which keeps the prompt cached.
  const starts = new Map();
  return {
    "experimental.chat.system.transform": async ({ sessionID }, out) => {
      if (!starts.has(sessionID)) {
        starts.set(sessionID, ask({ hook_event_name: "SessionStart", session_id: sessionID, cwd: directory }));
      }
      const text = await starts.get(sessionID);
      if (text) out.system.push(text);
    },
    "experimental.session.compacting": async ({ sessionID }) => {
      starts.delete(sessionID);
    },
    "tool.execute.after": async ({ tool, sessionID, args }, out) => {
      if (!["read", "edit", "write", "apply_patch", "bash"].includes(tool)) return;
      const error = out.metadata?.exit ? out.output : undefined;
      const text = await ask({ hook_event_name: "PostToolUse", session_id: sessionID, cwd: directory, tool_input: args, error });
      if (text) out.output += "\n\n" + text;
    },
  };
};
