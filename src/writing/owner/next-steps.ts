import { OWNER, SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Assignment, NextAction } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { hasWork, resumesAt } from "../../team/recovery/resuming.ts";
import { holdOn } from "../../team/sessions/holds.ts";
import { isMember, running } from "../../team/sessions/roster.ts";
import { catalogue, clockTime } from "../render/catalogue.ts";
import { comingJobs } from "./work/jobs.ts";

const phrases = catalogue(
  {
    forOwner: (what: string) => `for you: ${what}`,
    forMember: (name: string, what: string) => `for ${name}: ${what}`,
    answer: (number: number) => `your answer to question ${number}`,
    mendProof: (id: string) => `mend a proof that failed, and report again (${id})`,
    checking: (id: string) => `its report ${id} is being checked`,
    resumes: (time: string) => `is woken at ${time}`,
  },
  {
    forOwner: (what) => `為你處理：${what}`,
    forMember: (name, what) => `為 ${name} 處理：${what}`,
    answer: (number) => `你對第 ${number} 題的回答`,
    mendProof: (id) => `修正未通過的證據後重新回報（${id}）`,
    checking: (id) => `回報 ${id} 正在驗證`,
    resumes: (time) => `會在 ${time} 被喚醒`,
  },
);

/** What a member is at. The words of an answer, such as "1 yes", would say nothing. */
export function whatIsOwed(team: Team, { source, what }: Assignment): string {
  const content = team.find("messages", source)?.content;
  return content?.kind === "answer" ? phrases[team.charter.settings.language].answer(content.number) : what;
}

/** Who owes what to whom, what the service is about to do, the coming `jobs`, and then what the chief has planned. */
export function nextSteps(team: Team, jobs = comingJobs(team)): NextAction[] {
  const { language, chief } = team.charter.settings;
  const t = phrases[language];
  const owed = team.open("assignments").flatMap((assignment) => {
    const { member: who, from, source, isOwed } = assignment;
    if (who === chief || !isOwed) return [];
    const what = whatIsOwed(team, assignment);
    return {
      who,
      what: from === SERVICE ? t.mendProof(source) : from === OWNER ? t.forOwner(what) : t.forMember(from, what),
    };
  });
  const underWay = team.open("handoffs").filter(({ asks, route }) => asks && route.kind !== "arrived");
  const wakings = team
    .open("sessions")
    .filter(isMember)
    .flatMap((session) => {
      const at =
        !holdOn(team, session.member) && running(session) && hasWork(team, session) ? resumesAt(team, session) : null;
      return at === null || at < team.now ? [] : { who: session.member, what: t.resumes(clockTime(at)) };
    });
  return [
    ...owed,
    ...underWay.map(({ from, to, text }) => ({ who: to, what: t.forMember(from, clip(text, 100)) })),
    ...team
      .open("reports")
      .flatMap(({ id, by, state }) => (state === "checking" ? { who: by, what: t.checking(id) } : [])),
    ...wakings,
    ...jobs,
    ...team.values.plan.next,
  ];
}
