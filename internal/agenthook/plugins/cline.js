// Gives Cline the project's memory, through `ctxjournal recall --hook cline`.
// `ctxjournal init --agent-hooks` writes this file, and replaces any changes to it.
import { execFile } from "node:child_process";

const [program, ...args] = "ctxjournal recall --hook cline".split(" ");

// Resolves to the text for the model. That is empty after any failure, such as a missing program.
function ask(event) {
  return new Promise((resolve) => {
    const child = execFile(program, args, { timeout: 10000 }, (_, out) => resolve(out));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then((out) => JSON.parse(out).contextModification)
    .catch(() => "");
}

let task = {};

export default {
  name: "ctxjournal",
  manifest: { capabilities: ["rules", "hooks"] },
  async setup(api, context) {
    task = { taskId: context?.session?.sessionId, workspaceRoots: [context?.cwd ?? process.cwd()] };
    const content = await ask({ ...task, hookName: "agent_start" });
    if (content) api.registerRule({ id: "ctxjournal", source: "ctxjournal", content });
  },
  hooks: {
    async afterTool({ snapshot, toolCall, input, result }) {
      if (!["read_files", "editor", "apply_patch", "run_commands"].includes(toolCall.toolName)) return undefined;
      const appendContext = await ask({
        ...task,
        hookName: "tool_result",
        agent_id: snapshot.agentId,
        parent_agent_id: snapshot.parentAgentId,
        tool_result: { input, output: toolCall.toolName === "run_commands" ? result.output : undefined },
      });
      return appendContext ? { appendContext } : undefined;
    },
  },
};
