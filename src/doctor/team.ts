import { databasePath, logPath } from "../api/address.ts";
import { connectToService, Stopped } from "../api/client.ts";
import type { AlertsJson, DeskJson, PhoneJson } from "../api/desk-views.ts";
import { lookOn } from "../api/onlooker.ts";
import { withoutSession } from "../claude/environment.ts";
import { unconfirmedCharter } from "../project/docs.ts";
import { messageOf } from "../project/files.ts";
import type { Project } from "../project/locate.ts";
import type { Status } from "../stage/stage.ts";
import { inspectDatabase } from "../store/inspect.ts";
import { Refused } from "../team/core/refusal.ts";
import { describeRefusal } from "../writing/owner/refusals.ts";
import { broken, type Finding, ok, type Patient, skipped, type Verdict, warning } from "./finding.ts";

export function checkCharter({ root, project, language, t }: Patient): Verdict {
  try {
    if (unconfirmedCharter(root)) return project ? ok(t.charterFine) : warning(t.charterAlone);
    return project ? warning(t.charterMissing) : skipped(t.noTeam);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return broken(t.charterBroken(describeRefusal(error.refusal, language)));
  }
}

export function checkDatabase({ t }: Patient, project: Project): Verdict {
  const path = databasePath(project);
  const found = inspectDatabase(path);
  if (found.state === "sound") return ok(path);
  return broken(found.state === "newer" ? t.databaseNewer(path) : t.databaseDamaged(path, found.why));
}

type Answers = {
  pid: number;
  status: Status;
  desk: DeskJson;
  phone: PhoneJson;
  alerts: AlertsJson | null;
};

/** It starts the installed service if none runs, as any session would. */
async function askAround({ config }: Patient, project: Project): Promise<Answers> {
  const { peer, welcome } = await connectToService(project, { config, env: withoutSession() });
  try {
    const [status, desk, phone, alerts] = (await Promise.all([
      lookOn(peer, "status", { json: true, marksAsSeen: false }),
      lookOn(peer, "desk", {}),
      lookOn(peer, "phone", {}),
      // The installed service may be older than this doctor, and not know the command.
      lookOn(peer, "alerts", {}).catch(() => null),
    ])) as [Status, DeskJson, PhoneJson, Answers["alerts"]];
    return { pid: welcome.pid, status, desk, phone, alerts };
  } finally {
    peer.close();
  }
}

export type Visit = { verdict: Verdict; answers?: Answers };

export async function visitService(patient: Patient, project: Project): Promise<Visit> {
  const { t } = patient;
  try {
    const answers = await askAround(patient, project);
    return { verdict: ok(t.answers(answers.pid)), answers };
  } catch (error) {
    return { verdict: broken(error instanceof Stopped ? t.stopped : t.silent(messageOf(error), logPath(project))) };
  }
}

function checkMember({ t }: Patient, { name, linked, session, stop }: Status["sessions"][number]): Verdict {
  if (linked) return ok(t.linked(name));
  const isAway = !session || ["exited", "asleep", "not_started"].includes(stop?.reason ?? "");
  return isAway ? skipped(t.away(name)) : broken([t.unlinked(name), t.relink[session.kind]]);
}

export function teamFindings(patient: Patient, { status, desk, phone }: Answers): Finding[] {
  const { t } = patient;
  const [problem] = status.problems;
  const deskVerdict = desk.on ? ok(t.deskOn(desk.address ?? "")) : skipped(t.deskOff);
  const phoneVerdict = phone.on ? ok(t.phoneOn) : skipped(t.phoneOff);
  return [
    ...status.sessions.map((member): Finding => ({ check: "member", ...checkMember(patient, member) })),
    { check: "team", ...(problem ? warning(t.problems(status.problems.length, problem)) : ok(t.noProblems)) },
    { check: "desk", ...(desk.problem ? broken(t.deskProblem(desk.problem)) : deskVerdict) },
    { check: "phone", ...(phone.problem ? broken(t.phoneProblem(phone.problem)) : phoneVerdict) },
  ];
}
