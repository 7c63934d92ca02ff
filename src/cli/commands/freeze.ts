import type { Command } from "commander";
import { RpcError } from "../../api/rpc.ts";
import { readPolicyFile, writePolicyFile } from "../../policy/policy-file.ts";
import { findGated } from "../../project/locate.ts";
import { sameName } from "../../team/charter/names.ts";
import { commonOf, forward, subcommand } from "../command.ts";
import { about, print, says } from "../terminal.ts";

/** With no service, each call is judged by the gate's file. The next service takes the freeze over from there. */
function freezeWithoutService(folder: string, name: string | undefined): readonly string[] | null {
  const project = findGated(folder);
  const policy = project && readPolicyFile(project);
  const named = policy?.members.map((it) => it.name).filter((it) => name === undefined || sameName(it, name)) ?? [];
  if (!project || !policy || named.length === 0) return null;
  const frozen = [...new Set([...policy.frozen, ...named])];
  writePolicyFile(project, { ...policy, frozen });
  return frozen;
}

export function addFreeze(program: Command): void {
  subcommand(program, "freeze [name]", about.freeze, "chief freeze")
    .alias("stop")
    .action(async (name: string | undefined, _options: unknown, command: Command) => {
      const { folder, json } = commonOf(command);
      try {
        await forward(command, "act", { action: "freeze", name });
      } catch (error) {
        const frozen = error instanceof RpcError ? null : freezeWithoutService(folder, name);
        if (!frozen) throw error;
        print({ json: { frozen }, text: says.frozenWithoutService(frozen) }, json);
      }
    });
}
