// The commands that look things up: `read` and `log`.

import type { Arguments } from "../../api/commands.ts";
import type { JournalFilter } from "../../store/store.ts";
import { memberNames } from "../../team/charter/charter.ts";
import { sameName } from "../../team/charter/names.ts";
import { refuse } from "../../team/core/refusal.ts";
import { same } from "../../team/core/text.ts";
import { replyShown } from "../../team/work/replies.ts";
import { questionInFull, reportInFull } from "../../writing/model/lookups.ts";
import { fullText } from "../../writing/model/post.ts";
import { tellEvent } from "../../writing/owner/history/activity.ts";
import { logLine } from "../../writing/owner/history/journal.ts";
import { byDay, routineEvents, storyLine } from "../../writing/owner/history/story.ts";
import { replyHeading } from "../../writing/owner/news.ts";
import { messageJson } from "../../writing/owner/status-json.ts";
import { isoTime } from "../../writing/render/catalogue.ts";
import { paragraph, quote } from "../../writing/render/document.ts";
import { lookUp } from "./replies.ts";
import type { Reply, Request } from "./request.ts";

function read({ engine, isOwner }: Request, { id }: Arguments<"read">): Reply {
  const { team } = engine;
  const found = lookUp(team, id);
  const plain = (json: { id: string; text: string } & Record<string, unknown>) => ({
    json,
    blocks: [quote(json.text)],
  });
  switch (found.kind) {
    case "handoff": {
      const { from, to, text } = found.handoff;
      return plain({ id: found.handoff.id, from, to, text });
    }
    case "report":
      return plain({ id: found.report.id, text: reportInFull(team, found.report) });
    case "question":
      return plain({ id: `Q${found.question.number}`, text: questionInFull(team, found.question) });
    case "words": {
      const { text, images, at } = found.words;
      return {
        json: { id: found.words.id, text, images, at: isoTime(at) },
        blocks: [quote([text, ...images].join("\n"))],
      };
    }
    case "message": {
      const { message } = found;
      const [text, reply] = [fullText(team, message), message.reply?.text ?? null];
      if (isOwner) engine.run(replyShown, message.id);
      return {
        json: { ...messageJson(team, message), text, reply },
        blocks: [quote(text), ...(reply === null ? [] : [paragraph(replyHeading(team, message)), quote(reply)])],
      };
    }
  }
}

type Line = { at: number; text: string };

/** Most of the journal is no part of the story, so it is read a page at a time until there is enough. */
function storyOf({ engine: { team }, store }: Request, filter: JournalFilter): Line[] {
  const story: Line[] = [];
  for (let before: number | undefined; story.length < filter.limit; ) {
    const page = store.journal({ ...filter, isEitherEnd: true, before, except: routineEvents });
    if (page.length === 0) break;
    story.unshift(
      ...page.flatMap(({ at, event }) => [storyLine(team, event) ?? []].flat().map((text) => ({ at, text }))),
    );
    before = page[0]?.seq;
  }
  // Messages that were read together share one reply.
  return story.filter((line, index) => !same(line, story[index - 1])).slice(-filter.limit);
}

function log(request: Request, { member, withStory, isBrief, ...rest }: Arguments<"log">): Reply {
  const { engine, store } = request;
  const { team } = engine;
  const members = memberNames(team.charter);
  // A member that has left is still in the journal.
  const name = member && (members.find((it) => sameName(it, member)) ?? member);
  if (name && !members.includes(name) && store.journal({ member: name, limit: 1 }).length === 0)
    refuse({ code: "unknown_member", name, members });
  const filter = { ...rest, member: name };
  const lines = store.journal(filter).map((it) => ({ ...it, text: logLine(team, it.event) }));
  return {
    json: lines.map(({ seq, at, event, text }) => ({
      seq,
      at: isoTime(at),
      kind: event.kind,
      member: event.member,
      text,
      ...(withStory && { event, story: tellEvent(team, event) }),
    })),
    blocks: byDay(isBrief ? storyOf(request, filter) : lines),
  };
}

export const historyCommands = { read, log };
