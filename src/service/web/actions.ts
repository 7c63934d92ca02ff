import { type DeskArguments, deskCommands, sharedCommands } from "../../api/desk.ts";
import { answerByTap } from "../../team/authority/answers.ts";
import { refuse } from "../../team/core/refusal.ts";
import { vouchFor } from "../../team/core/typed.ts";
import { tell } from "../../team/mail/messages.ts";
import { awaySince } from "../../team/mail/words.ts";
import { recapSince } from "../../team/owner/recap.ts";
import { lookedAtDesk } from "../../team/owner/seen.ts";
import { askBack, park, tickStep } from "../../team/questions/cards.ts";
import { costsSince } from "../../team/sessions/spending.ts";
import { recapLines } from "../../writing/owner/work/recap.ts";
import { costDetails } from "../../writing/owner/work/spending.ts";
import { parseArguments } from "../commands/arguments.ts";
import { perform } from "../commands/index.ts";
import { addJobsAt } from "../commands/jobs.ts";
import type { Request } from "../commands/request.ts";
import { tapOf } from "../commands/taps.ts";
import { shown } from "./cards.ts";

type Name = keyof typeof deskCommands;

const place = { kind: "desk" } as const;

/** None of these waits for its mail to leave: the page follows that live. */
const actions: { [N in Name]: (request: Request, args: DeskArguments<N>) => unknown } = {
  tell: ({ asOwner }, { to, text }) => asOwner(tell, { to, typed: vouchFor(text), place }),
  addJob: (request, args) => addJobsAt(request, place, args),
  tellMe: ({ engine: { team } }, { about }) =>
    (about === "cost" ? costDetails(team, costsSince(team)) : recapLines(team, recapSince(team, awaySince(team)))).map(
      shown,
    ),
  answer: ({ asOwner, engine }, { number, pick, note, replaces }) =>
    asOwner(answerByTap, { ...tapOf(engine.team, number, pick, note), place, replaces }),
  askBack: ({ asOwner }, { number, text }) => asOwner(askBack, { number, typed: vouchFor(text) }),
  park: ({ asOwner }, args) => asOwner(park, args),
  tick: ({ asOwner }, args) => asOwner(tickStep, args),
  looked: ({ asOwner }, { upTo }) => asOwner(lookedAtDesk, upTo),
};

export async function actOnDesk(request: Request, name: string, args: unknown): Promise<unknown> {
  if (Object.hasOwn(sharedCommands, name)) return (await perform(request, name, args)).json;
  const run = <N extends Name>(known: N) =>
    actions[known](request, parseArguments(deskCommands[known], args) as DeskArguments<N>);
  return Object.hasOwn(actions, name) ? run(name as Name) : refuse({ code: "bad_arguments", detail: name });
}
