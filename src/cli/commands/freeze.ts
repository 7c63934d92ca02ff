import type { Command } from "commander";
import { RpcError } from "../../api/rpc.ts";
import { readPolicyFile, writePolicyFile } from "../../policy/policy-file.ts";
import { findGated } from "../../project/locate.ts";
import { sameName } from "../../team/charter/names.ts";
import { commonOf, forward, subcommand } from "../command.ts";
import { about, print, says } from "../terminal.ts";

/**
 * While no service answers, each call is judged by the gate's file, and the next service takes the freeze over from
 * there. So this comes first: it takes seconds to give up a service that hangs.
 */
async function freezeInFile(folder: string, name: string | undefined): Promise<readonly string[] | null> {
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
      const frozen = await freezeInFile(folder, name).catch(() => null);
      try {
        await forward(command, "act", { action: "freeze", name });
      } catch (error) {
        if (!frozen || error instanceof RpcError) throw error;
        print({ json: { frozen }, text: says.frozenWithoutService(frozen) }, json);
      }
    });
}
