import { basename } from "node:path";
import { messageOf } from "../../project/files.ts";
import type { Phone, Push } from "../../team/core/records/owner.ts";
import type { Values } from "../../team/core/schema.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { isCurrent, pushEnded } from "../../team/owner/phone.ts";
import { phoneTraits } from "../../team/owner/phone-traits.ts";
import {
  latePush,
  leftTopicPush,
  listPush,
  newsPush,
  type PushText,
  questionPush,
  receiptPush,
} from "../../writing/owner/phone.ts";
import type { Service } from "../runtime/service.ts";
import { actionFor } from "./buttons.ts";
import { clear, isProtected, publish } from "./ntfy.ts";

const PRIORITY = { quiet: 2, usual: 3, urgent: 5 };

/** Several teams may share a topic. */
const sequenceOf = ({ store }: Service, id: string): string => `${store.id.slice(0, 8)}-${id}`;

const isList = ({ errand }: Push): boolean => errand === "list" || errand === "remind";

/** The question that a push shows, or answers a press on. */
const questionOf = (push: Push): number | undefined =>
  isList(push) ? undefined : push.about.find((it) => it.kind === "question")?.number;

/**
 * It can safely be repeated: Android replaces the notification, and on an iPhone both copies answer the same question.
 */
export async function sendPush(service: Service, id: string): Promise<void> {
  const { engine } = service;
  const { phone, pushes } = engine.team.values;
  const push = pushes.find((it) => it.id === id && it.isSending);
  if (!phone || !push) return;
  const work: Promise<PushText | null> =
    push.errand === "clear"
      ? clear(phone, phone.topic, sequenceOf(service, id)).then(() => null)
      : show(service, phone, push);
  const ending = await work.then(
    (text) => ({ failure: null, hadAnswers: !isList(push) && Boolean(text?.buttons.length) }),
    (error) => ({ failure: messageOf(error) }),
  );
  engine.run(pushEnded, { id, errand: push.errand, ...ending });
}

/**
 * Its buttons no longer work, and a phone that cannot clear them is told so. One try must do, since the topic and its
 * token have been forgotten.
 */
export function clearOldTopic(service: Service, { phone, pushes }: Pick<Values, "phone" | "pushes">): void {
  if (!phone) return;
  const { team } = service.engine;
  const notice = leftTopicPush(basename(service.project.root), team.charter.settings.language);
  const tries = phoneTraits(team).updatesInPlace
    ? pushes.flatMap(({ id, hasLeft }) => (hasLeft ? clear(phone, phone.topic, sequenceOf(service, id)) : []))
    : [pushOnce(service, phone, "left", notice)];
  for (const each of tries) each.catch((error) => service.log("An old push stays", error));
}

/** Returns what was sent. */
async function show(service: Service, phone: Phone, push: Push): Promise<PushText | null> {
  const number = questionOf(push);
  const whole = textOf(service, phone, push);
  if (!whole) return null;
  const keepsButtons = whole.buttons.length > 0 && (await mayHaveButtons(service, phone, number));
  const text = keepsButtons ? whole : { ...whole, buttons: [] };
  await pushOnce(service, phone, push.id, text, number);
  return text;
}

/** One try, of which nothing is stored. `number` is the question that the buttons answer. */
export async function pushOnce(
  service: Service,
  phone: Phone,
  id: string,
  text: PushText,
  number?: number,
): Promise<void> {
  const link = phone.titlesOnly ? null : deskLink(service.engine.team, number);
  await publish(phone, {
    topic: phone.topic,
    sequence_id: sequenceOf(service, id),
    title: text.title,
    message: text.body,
    priority: PRIORITY[text.priority],
    click: link?.isLocal === false ? link.url : undefined,
    actions: text.buttons.map((button) => actionFor(phone, number ?? 0, button)),
  });
}

function textOf({ engine: { team }, project }: Service, phone: Phone, push: Push): PushText | null {
  const name = basename(project.root);
  const number = questionOf(push);
  if (isList(push)) return listPush(team, name, push.errand === "list" ? "quiet" : "usual");
  if (number !== undefined && push.errand === "late") return latePush(team, name, number);
  if (number !== undefined && push.errand === "receipt") return receiptPush(team, name, number, phone.titlesOnly);
  const current = push.about.filter((about) => isCurrent(team, about));
  if (current.length === 0) return null;
  if (number === undefined) return newsPush(team, name, current, phone.titlesOnly);
  return questionPush(team, name, team.get("questions", String(number)), phone);
}

/** The server's rules may have changed since the topic was found to be protected. */
async function mayHaveButtons(
  { engine: { team } }: Service,
  phone: Phone,
  number: number | undefined,
): Promise<boolean> {
  const isApproval = number !== undefined && team.get("questions", String(number)).body.kind === "approval";
  const needsProtection = phone.repliesNeedToken || (phone.approvals && isApproval);
  return !needsProtection || isProtected(phone, phone.topic);
}
