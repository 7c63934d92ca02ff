import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { findClaude, managedSettingsFile } from "../claude/places.ts";
import { Narrator } from "../demo/narrator.ts";
import { makePlay, type Play } from "../demo/play.ts";
import { shopOn } from "../demo/shop.ts";
import { bundleFolder } from "../project/app.ts";
import { openInBrowser } from "../project/browser.ts";
import { messageOf } from "../project/files.ts";
import { findProgram } from "../project/programs.ts";
import { claudeOfClone, writeCommand } from "../stage/programs.ts";
import { canBeScripted, openStage, type Stage } from "../stage/stage.ts";
import { demoBrief, demoLines, narration } from "../writing/cli/demo.ts";
import { list, shellWord } from "../writing/render/catalogue.ts";
import { type Block, paragraph, quote } from "../writing/render/document.ts";
import type { Common } from "./command.ts";
import { show } from "./show.ts";
import { language, print } from "./terminal.ts";

const t = narration[language];
const LOOK_EVERY_MS = 250;

type Tell = (...blocks: Block[]) => void;

export async function demo({ json }: Common, mayOpen: boolean): Promise<void> {
  const claude = findClaude() ?? claudeOfClone(bundleFolder);
  if (!claude) throw new Error(t.noClaude);
  if (!findProgram("git")) throw new Error(t.noGit);
  if (!canBeScripted()) throw new Error(t.managedModel(managedSettingsFile()));

  // With --json, stdout has the one value and the story goes to stderr.
  const out = json ? process.stderr : process.stdout;
  const ending = new AbortController();
  const ended = new Promise((resolve) => ending.signal.addEventListener("abort", resolve));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => ending.abort());
  out.on("error", () => ending.abort());
  let wasApart = true;
  const tell: Tell = (...blocks) => {
    for (const block of ending.signal.aborted ? [] : blocks) {
      const isApart = block.kind !== "paragraph";
      out.write(`${isApart || wasApart ? "\n" : ""}${show([block])}\n`);
      wasApart = isApart;
    }
  };

  out.write(`${t.intro}\n\n${t.starting}\n`);
  const play = makePlay(language, (member, text) => tell(paragraph(`${member} ${demoLines[language].label}: ${text}`)));
  const stage = await openStage({ claude, build: bundleFolder, script: play.script });
  try {
    await Promise.race([perform(stage, play, { json, mayOpen, tell, signal: ending.signal }), ended]);
  } catch (error) {
    throw new Error(t.failed(messageOf(error)));
  } finally {
    ending.abort();
    await stage.close();
  }
  out.write(`\n${t.cleared}\n`);
}

type Audience = { json: boolean; mayOpen: boolean; tell: Tell; signal: AbortSignal };

async function perform(stage: Stage, play: Play, { json, mayOpen, tell, signal }: Audience): Promise<void> {
  const begin = await play.prepare(stage);
  const chief = writeCommand(stage);
  const signIn = async () => (await stage.chief<{ url: string }>("desk")).url;
  const isOpen = mayOpen && !json && process.stdout.isTTY && (await openInBrowser(await signIn()));
  const url = await signIn();
  const { project, remote, studio } = shopOn(stage);
  if (json)
    print(
      { json: { url, project, worktree: studio, remote, chief, env: stage.env, pid: process.pid }, text: "" },
      true,
    );

  const isTyping = Boolean(process.stdin.isTTY) && !json;
  const narrator = new Narrator(stage.root, language, (number) =>
    isTyping ? t.answerHere(number) : t.answerThere(`${shellWord(chief)} answer "${number} yes"`),
  );
  tell(
    ...[...(isOpen ? [t.deskOpen] : []), t.desk(url), t.project(project), t.command(`${shellWord(chief)} status`)].map(
      paragraph,
    ),
    { kind: "heading", text: t.typed },
    quote(demoBrief(language)),
  );
  if (isTyping) {
    // Not as a terminal, so that Ctrl-C stays a signal and our lines do not redraw the user's.
    createInterface({ input: process.stdin, terminal: false, signal })
      .on(
        "line",
        (line) =>
          line.trim() && answer(stage, narrator.open, line.trim()).then((said) => said && tell(paragraph(said))),
      )
      .on("error", () => {});
  }
  begin();
  while (!signal.aborted) {
    tell(...(await narrator.look()));
    await pause(LOOK_EVERY_MS);
  }
}

/** Takes the numbered form, or free words for a question. Resolves with what the user needs to be told. */
async function answer(stage: Stage, open: readonly number[], line: string): Promise<string | null> {
  const [, given, rest = line] = /^(\d+)[.\s]*(.+)$/.exec(line) ?? [];
  const number = given ?? (open.length === 1 ? String(open[0]) : undefined);
  if (!number) return open.length === 0 ? t.nothingOpen : t.which(list(language, open));
  return stage
    .chief("answer", "--", given ? line : `${number} ${line}`)
    .catch(() => stage.chief("answer", "--number", number, "--", rest))
    .then(() => null, messageOf);
}
