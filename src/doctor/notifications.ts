import type { AlertsJson } from "../api/desk-views.ts";
import { findProgram } from "../project/programs.ts";
import { system } from "../project/system/index.ts";
import { alertTestWords } from "../writing/owner/alert-test.ts";
import { inSentences } from "../writing/render/catalogue.ts";
import { ok, type Patient, skipped, type Verdict, warning } from "./finding.ts";

/** `alerts` is what the team's service knows of them, if there is one. The doctor itself sends nothing. */
export function checkNotifications(patient: Patient, alerts: AlertsJson | null): Verdict {
  const name = system.notifier;
  const program = findProgram(name);
  if (!program) return warning(patient.t.noNotifier(name));
  return alerts ? verdictOnAlerts(patient, alerts) : ok(patient.t.notifier(program[0]));
}

export function verdictOnAlerts({ t, language }: Pick<Patient, "t" | "language">, alerts: AlertsJson): Verdict {
  const { inTerminal, orPhone } = alertTestWords(language);
  const { state, settled, text, fix, problem } = alerts;
  if (problem) return warning(t.lastFailed(problem));
  if (state === "seen") return ok(text);
  if (fix.length === 0 || settled) return skipped(inSentences(language, text, inTerminal.test));
  return warning([text, inSentences(language, ...fix, inTerminal.again, orPhone)]);
}
