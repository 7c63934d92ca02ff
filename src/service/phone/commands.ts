import { randomBytes } from "node:crypto";
import type { Arguments } from "../../api/commands.ts";
import type { PhoneJson } from "../../api/desk-views.ts";
import { messageOf } from "../../project/files.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Phone } from "../../team/core/records/owner.ts";
import { Refused, refuse } from "../../team/core/refusal.ts";
import { phoneChoices, phoneFailure, setPhone, setPhoneKind, testPhone } from "../../team/owner/phone.ts";
import { iphoneNotes, phoneWords } from "../../writing/owner/phone.ts";
import { describeProblem } from "../../writing/owner/problems.ts";
import { bullets, paragraph } from "../../writing/render/document.ts";
import type { Reply, Request } from "../commands/request.ts";
import type { Service } from "../runtime/service.ts";
import { replyTopic } from "./buttons.ts";
import { isPermitted, isProtected, publish, read } from "./ntfy.ts";
import { clearOldTopic } from "./push.ts";

function testOf(team: Team): PhoneJson["test"] {
  const number = team.values.phoneTest;
  if (number === null) return null;
  const { outcome } = team.get("questions", String(number));
  const wasPressed = outcome?.kind === "answered" && team.get("words", outcome.words).place.kind === "phone";
  return { number, state: !outcome ? "waiting" : wasPressed ? "answered_on_phone" : "closed" };
}

export function phoneJson(team: Team, isOwner: boolean): PhoneJson {
  const { phone } = team.values;
  const why = phoneFailure(team);
  return {
    on: phone !== null,
    server: phone?.server ?? null,
    topic: (isOwner && phone?.topic) || null,
    protected: phone?.isProtected ?? false,
    titlesOnly: phone?.titlesOnly ?? false,
    approvals: phone?.approvals ?? false,
    kind: team.values.phoneKind,
    problem: why && describeProblem({ kind: "phone_failed", why }, team.charter.settings.language),
    test: phone && testOf(team),
  };
}

function serverIn(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  const isSound = url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
  return isSound ? url.href.replace(/\/+$/, "") : refuse({ code: "bad_phone_server", text });
}

/** Tries the topics out, so that a wrong address or token is refused now and not found out at night. */
async function preparePhone(team: Team, wishes: Arguments<"phoneOn">): Promise<Phone> {
  const [before, chosen] = [team.values.phone, phoneChoices(team)];
  const server = serverIn(wishes.server?.trim() || chosen.server);
  // One server's token is never sent to another.
  const kept = before?.server === server ? before : null;
  const token = wishes.token?.trim() || kept?.token || null;
  const topic = wishes.topic?.trim() || kept?.topic || `chief-${randomBytes(12).toString("hex")}`;
  if (!/^[\w-]{1,56}$/.test(topic)) refuse({ code: "bad_phone_topic", text: topic });
  if (token && !/^[!-~]+$/.test(token)) refuse({ code: "bad_arguments", detail: "token" });
  const titlesOnly = wishes.titlesOnly ?? chosen.titlesOnly;
  const approvals = wishes.approvals ?? (kept?.topic === topic && kept.approvals);
  // Sending less must not wait for a server that is down: what is queued would leave in full when it is back.
  const narrows = (wishes.titlesOnly || wishes.approvals === false) && !wishes.approvals;
  if (narrows && kept?.topic === topic && kept.token === token) return { ...kept, titlesOnly, approvals };
  const access = { server, token };
  try {
    const trial = { topic: replyTopic({ topic }), message: "trial" };
    await Promise.all([read(access, topic), read(access, trial.topic)]);
    const repliesNeedToken = token !== null && !(await isPermitted(publish({ server, token: null }, trial)));
    if (repliesNeedToken || token === null) await publish(access, trial);
    const phone: Phone = {
      ...access,
      topic,
      secret: kept?.topic === topic ? kept.secret : randomBytes(32).toString("hex"),
      isProtected: token !== null && (await isProtected(access, topic)),
      repliesNeedToken,
      titlesOnly,
      approvals,
    };
    if (repliesNeedToken && !phone.isProtected) refuse({ code: "phone_token_exposed" });
    return phone.approvals && !phone.isProtected ? refuse({ code: "phone_unprotected" }) : phone;
  } catch (error) {
    if (error instanceof Refused) throw error;
    return refuse({ code: "phone_failed", why: messageOf(error), server });
  }
}

function describePhone({ engine: { team }, isOwner }: Request): Reply {
  const t = phoneWords(team.charter.settings.language);
  const json = phoneJson(team, isOwner);
  const { server, topic, titlesOnly, approvals, problem, test } = json;
  if (!server) return { json, blocks: [paragraph(t.off), paragraph(t.remoteControl), paragraph(t.leaves)] };
  const url = `${server}/${topic}`;
  return {
    json,
    warning: problem ?? undefined,
    blocks: [
      paragraph(t.on(server)),
      bullets([...(titlesOnly ? [t.titlesOnly] : []), t.approvals(approvals), ...iphoneNotes(team), t.remoteControl]),
      paragraph(t.leaves),
      ...(topic ? [paragraph(t.subscribe), { kind: "qr", text: url } as const] : []),
      ...(test?.state === "waiting" ? [paragraph(t.tested(test.number))] : []),
    ],
  };
}

/** A new topic is sent a test question. */
async function turnPhoneOn(service: Service, wishes: Arguments<"phoneOn">): Promise<void> {
  const { engine } = service;
  const phone = await preparePhone(engine.team, wishes);
  const before = engine.team.values;
  engine.run(setPhone, phone);
  const isNewTopic = phone.secret !== before.phone?.secret;
  // The old topic is on the old phone, so this comes before the kind changes.
  if (isNewTopic) clearOldTopic(service, before);
  if (wishes.kind) engine.run(setPhoneKind, wishes.kind);
  if (isNewTopic) engine.run(testPhone, null);
}

export const phoneCommands = {
  phone: describePhone,

  async phoneOn(request: Request, wishes: Arguments<"phoneOn">) {
    if (!request.isOwner) refuse({ code: "under_session" });
    await turnPhoneOn(request, wishes);
    return describePhone(request);
  },

  phoneOff(request: Request) {
    const before = request.engine.team.values;
    request.asOwner(setPhone, null);
    clearOldTopic(request, before);
    return describePhone(request);
  },

  phoneTest(request: Request) {
    request.asOwner(testPhone, null);
    return describePhone(request);
  },
};
