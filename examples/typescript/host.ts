// A host that points at a mistake until the person finds it. With msggen[mcp] on the PATH:
//   npm install && npm start
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const text = "begin\n  if ready then go; else wait;\nend.\n";
const user = "guest";

const client = new Client({ name: "example", version: "1.0.0" });
// Add "--store", "tutor.db" to remember the user.
await client.connect(new StdioClientTransport({ command: "msggen", args: ["serve"] }));

async function call(name: string, input: object): Promise<any> {
  const result = await client.callTool({ name, arguments: { user, ...input } });
  if (result.isError) throw new Error(JSON.stringify(result.content));
  return result.structuredContent;
}

// After an edit, open the name again. The message then follows the edit.
await call("open", { name: "wait.pas", text });
const target = { quote: ";", line: 2, nth: 1 };
let message = await call("say", { program: "wait.pas", target, template: "Take out {}." });
console.log(`${text}\n${message.text}`);

for await (const answer of createInterface({ input: process.stdin })) {
  const reply = await call("interpret", { message_id: message.id, answer });
  if (reply.intent === "found" || reply.is_target) {
    await call("observe", { message_id: message.id });
    console.log("Yes.");
    break;
  } else if (reply.intent === "other" || reply.candidates) {
    console.log("Which place do you mean?");
  } else {
    message = await call("rephrase", { message_id: message.id });
    console.log(message.text);
  }
}
await client.close();
