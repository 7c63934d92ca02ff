// `npm run rehearse`. See docs/internals/contributing.md.
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { Command } from "commander";
import { makeControl } from "./control.ts";
import { showFigures } from "./figures.ts";
import { openRehearsal } from "./rehearsal.ts";
import { saveTranscripts } from "./save.ts";
import { serveControl } from "./server.ts";

type Flags = { setUp?: true; save?: string; json?: true };

const introduction = (script: string, project: string, isSetUp: boolean) => `A rehearsal with an unscripted model.

The project:        ${project}
The control script: ${script}

As the owner:  ${script} type ${isSetUp ? "hello" : "/chief:setup"}
As the model:  ${script} next all
The rest:      ${script} help

Ctrl-C or \`end\` prints the figures and clears everything away.`;

/** `build` is the clone's dist/, and `client` is the built `client.ts`. */
export async function rehearse(build: string, client: string): Promise<void> {
  const flags = new Command("npm run rehearse --")
    .description("A throwaway team on a sample project, for which you write the model's replies.")
    .option("--set-up", "begin with the team set up")
    .option("--save <folder>", "save the transcripts and figures there at the end")
    .option("--json", "print the paths as JSON, and the figures on stderr")
    .parse()
    .opts<Flags>();
  // npm has moved to the top of the clone. A folder that cannot be made should fail now, and not after the day.
  const folder = flags.save && resolve(process.env.INIT_CWD ?? ".", flags.save);
  if (folder) mkdirSync(folder, { recursive: true });

  const ending = new AbortController();
  const ended = once(ending.signal, "abort");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => ending.abort());
  const rehearsal = await openRehearsal({ build, setUp: flags.setUp ?? false });
  const { root, project, remote } = rehearsal;

  const cleared = ended.then(async () => {
    try {
      (flags.json ? console.error : console.log)(`\n${showFigures(rehearsal.figures())}`);
      if (folder) saveTranscripts(rehearsal, folder);
    } finally {
      await rehearsal.close();
    }
  });
  if (ending.signal.aborted) return cleared;
  const end = () => {
    ending.abort();
    return cleared;
  };
  const place = { root, client, ending: ending.signal };
  const { script, close } = await serveControl(makeControl(rehearsal, end), place).catch(async (error) => {
    await end();
    throw error;
  });
  const paths = JSON.stringify({ script, project, remote, pid: process.pid });
  console.log(flags.json ? paths : introduction(script, project, flags.setUp ?? false));
  await cleared.finally(close);
}
