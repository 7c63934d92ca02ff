// The program behind the control script. It passes its arguments to the rehearsal, and prints the outcome.
import { request } from "node:http";
import { json, text } from "node:stream/consumers";
import { type Call, ENDED, type Outcome } from "./protocol.ts";

const [url = "", ...args] = process.argv.slice(2);

/** A program's shell may leave stdin open for ever, so it is read only for a command that needs it. */
function needsInput([command, ...rest]: readonly string[]): boolean {
  if (command === "chief") return rest.includes("-");
  if (rest.includes("--help") || rest.includes("-h")) return false;
  const hasWords = rest.some((word, index) => !/^--(rest|wait)\b/.test(word) && rest[index - 1] !== "--wait");
  return command === "reply" || (command === "type" && !hasWords);
}

const call: Call = { args, input: needsInput(args) ? await text(process.stdin) : "" };
// Not `fetch`, which gives up after five minutes.
const { code, output } = await new Promise<Outcome>((resolve, reject) => {
  request(url, { method: "POST", agent: false }, (response) => resolve(json(response) as Promise<Outcome>))
    .on("error", (error: NodeJS.ErrnoException) =>
      ["ECONNREFUSED", "ECONNRESET"].includes(error.code ?? "") ? resolve(ENDED) : reject(error),
    )
    .end(JSON.stringify(call));
});
(code === 0 ? console.log : console.error)(output.trimEnd());
process.exitCode = code;
