import type { Command } from "commander";
import { commonOf, forward, subcommand } from "../command.ts";
import { about, print } from "../terminal.ts";

export function addPeek(program: Command): void {
  subcommand(program, "peek <name|transcript.jsonl>", about.peek, "chief peek builder").action(
    async (name: string, _options: unknown, command: Command) => {
      if (!/\.jsonl$|[\\/]/i.test(name)) return forward(command, "peek", { name });
      const { folder, json } = commonOf(command);
      const { peekAtFile } = await import("../peek-file.ts");
      print(peekAtFile(folder, name), json);
    },
  );
}
