import { basename } from "node:path";
import { messageOf } from "../../project/files.ts";
import type { Phone, Push } from "../../team/core/records/owner.ts";
import type { Values } from "../../team/core/schema.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { isCurrent, pushEnded } from "../../team/owner/phone.ts";
import { latePush, newsPush, type PushText, questionPush } from "../../writing/owner/phone.ts";
import type { Service } from "../runtime/service.ts";
import { actionFor } from "./buttons.ts";
import { clear, isProtected, publish } from "./ntfy.ts";

const PRIORITY = { usual: 3, urgent: 5 };

/** Several teams may share a topic. */
const sequenceOf = ({ store }: Service, id: string): string => `${store.id.slice(0, 8)}-${id}`;

/** It can safely be repeated: the phone replaces a notification with the same sequence id. */
export async function sendPush(service: Service, id: string): Promise<void> {
  const { engine } = service;
  const { phone, pushes } = engine.team.values;
  const push = pushes.find((it) => it.id === id && it.isSending);
  if (!phone || !push) return;
  const work =
    push.errand === "clear" ? clear(phone, phone.topic, sequenceOf(service, id)) : show(service, phone, push);
  const failure = await work.then(() => null, messageOf);
  engine.run(pushEnded, { id, errand: push.errand, failure });
}

/** Its buttons no longer work. One try must do, since the topic and its token have been forgotten. */
export function clearOldTopic(service: Service, { phone, pushes }: Pick<Values, "phone" | "pushes">): void {
  if (!phone) return;
  for (const { id } of pushes.filter((it) => it.hasLeft))
    clear(phone, phone.topic, sequenceOf(service, id)).catch((error) => service.log("An old push stays", error));
}

async function show(service: Service, phone: Phone, push: Push): Promise<void> {
  const number = push.about.find((it) => it.kind === "question")?.number;
  const text = await textOf(service, phone, push, number);
  if (text) await pushOnce(service, phone, push.id, text, number);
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
    priority: text.isUrgent ? PRIORITY.urgent : PRIORITY.usual,
    click: link?.isLocal === false ? link.url : undefined,
    actions: text.buttons.map((button) => actionFor(phone, number ?? 0, button)),
  });
}

async function textOf(
  { engine: { team }, project }: Service,
  phone: Phone,
  push: Push,
  number: number | undefined,
): Promise<PushText | null> {
  const name = basename(project.root);
  if (number !== undefined && push.errand === "late") return latePush(team, name, number);
  const current = push.about.filter((about) => isCurrent(team, about));
  if (current.length === 0) return null;
  if (number === undefined) return newsPush(team, name, current, phone.titlesOnly);
  const question = team.get("questions", String(number));
  // The server's rules may have changed since the topic was found to be protected.
  const needsProtection = phone.repliesNeedToken || (phone.approvals && question.body.kind === "approval");
  const text = questionPush(team, name, question, phone);
  return needsProtection && !(await isProtected(phone, phone.topic)) ? { ...text, buttons: [] } : text;
}
