// What the desk's page can do, each as the owner.

import { type DeskArguments, deskCommands, sharedCommands } from "../../api/desk.ts";
import { answerByTap } from "../../team/authority/answers.ts";
import { refuse } from "../../team/core/refusal.ts";
import { checkText } from "../../team/core/text.ts";
import { vouchFor } from "../../team/core/typed.ts";
import { moveJobBeside } from "../../team/jobs/list.ts";
import { tell } from "../../team/mail/messages.ts";
import { actOnMember, changeCheck, requireLiftableShown, revokeByKey } from "../../team/owner/as-shown.ts";
import { nameDevice } from "../../team/owner/desk.ts";
import { ownerAtDesk } from "../../team/owner/recap.ts";
import { seenOnDesk } from "../../team/owner/seen.ts";
import { askBack, park, tickStep } from "../../team/questions/cards.ts";
import { comment } from "../../team/work/comments.ts";
import { tidy } from "../../writing/render/safe-text.ts";
import { checkCommand, parseArguments } from "../commands/arguments.ts";
import { perform } from "../commands/index.ts";
import { addJobsAt } from "../commands/jobs.ts";
import type { Request } from "../commands/request.ts";
import { tapOf } from "../commands/taps.ts";
import { fromGit } from "../views/changes.ts";
import { lineInChange } from "../views/diffs.ts";
import { shown } from "../views/exchanges.ts";
import { pastedImage } from "./images.ts";

type Name = keyof typeof deskCommands;

const place = { kind: "desk" } as const;

/** Only `carryOn` waits for its mail to leave. The page follows the rest live. */
const actions: { [N in Name]: (request: Request, args: DeskArguments<N>) => unknown } = {
  tell(request, { to, text, images }) {
    const paths = images.map((name) => pastedImage(request, name) ?? refuse({ code: "image_gone" }));
    return request.asOwner(tell, { to, typed: vouchFor(text, paths), place });
  },
  comment: async (request, { text, ...line }) =>
    request.asOwner(comment, { ...(await fromGit(lineInChange(request, line))), typed: vouchFor(text) }),
  addJob: (request, args) => addJobsAt(request, place, args),
  moveJobBeside: ({ asOwner }, args) => asOwner(moveJobBeside, args),
  answer: ({ asOwner, engine }, { number, pick, note, replaces }) =>
    asOwner(answerByTap, { ...tapOf(engine.team, number, pick, note), place, replaces }),
  askBack: ({ asOwner }, { number, text }) => asOwner(askBack, { number, typed: vouchFor(text) }),
  park: ({ asOwner }, args) => asOwner(park, args),
  tick: ({ asOwner }, args) => asOwner(tickStep, args),
  async carryOn(request, { limitLifted, shown: holds }) {
    requireLiftableShown(request.engine.team, holds);
    const { blocks } = await perform(request, "act", { action: "carry_on", ...(limitLifted && { value: "now" }) });
    return blocks.flatMap((block) => (block.kind === "paragraph" ? shown(block.text) : []));
  },
  removeMember: ({ asOwner }, args) => asOwner(actOnMember, { kind: "remove", ...args }),
  dismiss: ({ asOwner }, args) => asOwner(actOnMember, { kind: "dismiss", ...args }),
  revoke: ({ asOwner }, { key }) => asOwner(revokeByKey, key),
  setCheck: ({ asOwner }, args) =>
    asOwner(changeCheck, {
      kind: "check",
      name: tidy(checkText("name", args.name)),
      command: args.command === null ? null : checkCommand(checkText("command", args.command).trim()),
      shown: args.shown,
    }),
  nameDevice: ({ asOwner }, { id, name }) => asOwner(nameDevice, { id, name: tidy(name) }),
  seen: ({ engine }, { all }) => engine.run(seenOnDesk, all),
  here: ({ engine }, args) => engine.run(ownerAtDesk, args),
};

export async function actOnDesk(request: Request, name: string, args: unknown): Promise<unknown> {
  if (Object.hasOwn(sharedCommands, name)) return (await perform(request, name, args)).json;
  const run = <N extends Name>(known: N) =>
    actions[known](request, parseArguments(deskCommands[known], args) as DeskArguments<N>);
  return Object.hasOwn(actions, name) ? run(name as Name) : refuse({ code: "bad_arguments", detail: name });
}
