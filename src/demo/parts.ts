import { join } from "node:path";
import type { Turn } from "../stage/endpoint.ts";
import { call, type ModelReply, say, team, usageLimit } from "../stage/steps.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import type { Language } from "../team/core/records/charter.ts";
import { demoLines } from "../writing/cli/demo.ts";
import { type Colour, colourIn, colours, ownerIn } from "./hearing.ts";
import { type Shop, shipping, TEST_FAILED } from "./shop.ts";

/** A step, or one that depends on how the last call went. */
export type Move = ModelReply | ((turn: Turn) => ModelReply);

/** What a member goes on to do, having been shown `news`. */
export type Part = (news: string) => Move[];

type Lines = (typeof demoLines)[Language];

const LIMIT_S = 6;

const write = (folder: string, name: string, content: string) =>
  call("Write", { file_path: join(folder, name), content });
const shell = (command: string) => call("Bash", { command });
const read = (folder: string, name: string) => call("Read", { file_path: join(folder, name) });
const commit = (file: string, message: string, options = "-q") =>
  shell(`git add ${file} && git commit ${options} -m "${message}"`);

type Scene = [cue: string, moves: Move[]];

/** Scenes come in their order, each once. */
const nextScene = (scenes: Scene[], news: string): Move[] | undefined =>
  scenes[0] && news.includes(scenes[0][0]) ? scenes.shift()?.[1] : undefined;

function chief(t: Lines): Part {
  let hasBegun = false;
  return (news) => {
    if (hasBegun || !news.includes(t.brief.away)) return ownerIn(news) ? [say(t.onlyScript)] : [];
    hasBegun = true;
    return [
      team("plan", { summary: t.summary }),
      team("act", { action: "set", settings: { dailyBudget: "$20" } }),
      team("job", { to: "builder", excerpt: t.brief.builder, inOrder: true }),
      team("relay", { to: "designer", excerpt: t.brief.designer }),
      say(t.relayed),
    ];
  };
}

function builder(t: Lines, { project }: Shop): Part {
  const proof = [{ commit: "HEAD" }, { check: "test" }];
  const change = (rule: string, options?: string) => [
    write(project, "shipping.mjs", shipping(rule)),
    commit("shipping.mjs", "Make shipping free", options),
  ];
  const push: Move[] = [
    shell("git push origin main"),
    ({ result }) => say(result?.includes("main -> main") ? t.pushed : t.notPushed),
  ];
  const scenes: Scene[] = [
    [
      'job: "J1"',
      [
        read(project, "shipping.mjs"),
        ...change("(total > 50 ? 0 : 5)"),
        team("report", { summary: t.claim, proof }),
        say(t.claimed),
      ],
    ],
    [
      TEST_FAILED,
      [
        ...change("(total >= 50 ? 0 : 5)", "-q --amend"),
        team("report", { summary: t.fixed, proof }),
        say(t.handedOver),
      ],
    ],
    [t.review, push],
    [
      'job: "J2"',
      [
        shell(`echo "Shipping is free from 50 dollars." >> README.md`),
        commit("README.md", "Tell of free shipping"),
        team("report", { summary: t.documented, proof }),
        say(t.claimed),
      ],
    ],
    [t.review, push],
  ];
  return (news) => {
    const moves = nextScene(scenes, news);
    if (moves) return moves;
    const heard = ownerIn(news);
    if (heard?.verdict === "approved") return push;
    return heard ? [say(heard.verdict === "declined" ? t.keptLocal : t.onlyScript)] : [];
  };
}

function reviewer(t: Lines): Part {
  const pass = [
    shell("git show main"),
    team("report", { summary: t.review, verdict: "PASS", proof: [{ commit: "main" }, { check: "test" }] }),
    say(t.reviewed),
  ];
  const scenes: Scene[] = [
    [t.fixed, [() => usageLimit((Math.ceil(Date.now() / 1000) + LIMIT_S) * 1000), ...pass]],
    [t.documented, pass],
  ];
  return (news) => nextScene(scenes, news) ?? (ownerIn(news) ? [say(t.onlyScript)] : []);
}

function designer(t: Lines, { studio }: Shop): Part {
  /** Turned down one after another, so each question recommends the next. */
  const offers = [...colours];
  const nameOf = (colour: string) => t.colours[colour as Colour] ?? colour;
  let [hasBegun, offered, painted] = [false, "", ""];
  const ask = (question: string) => {
    const choices = offers.slice(0, 3).map(nameOf);
    offered = offers[0] ?? offered;
    return [team("ask", { question, recommended: nameOf(offered), choices, blocks: t.blocks }), say(t.asked)];
  };
  const paint = (colour: string) => [
    write(studio, "button.css", `.buy {\n  background: ${colour};\n}\n`),
    commit("button.css", `Make the Buy button ${colour}`),
    team("report", { summary: t.painted(nameOf(colour)), proof: [{ commit: "HEAD" }, { file: "button.css" }] }),
    say(t.painted(nameOf(colour))),
  ];
  return (news) => {
    const heard = ownerIn(news);
    if (!heard) return [];
    if (!hasBegun && news.includes(t.brief.designer)) {
      hasBegun = true;
      return ask(t.question);
    }
    const colour = colourIn(heard.words) ?? (heard.verdict === "yes" ? offered : undefined);
    if (colour) {
      const isNew = colour !== painted;
      painted = colour;
      return isNew ? paint(colour) : [say(t.painted(nameOf(colour)))];
    }
    if (!heard.isAnswer) return [say(t.onlyScript)];
    const turnedDown = offered;
    offers.push(...offers.splice(0, 1));
    return ask(t.askAgain(nameOf(turnedDown)));
  };
}

export function partsFor(shop: Shop, language: Language): Record<string, Part> {
  const t = demoLines[language];
  return {
    builder: builder(t, shop),
    reviewer: reviewer(t),
    designer: designer(t, shop),
    [defaultSettings.chief]: chief(t),
  };
}
