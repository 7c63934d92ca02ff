import stringWidth from "fast-string-width";
import { examine } from "../doctor/examine.ts";
import type { Finding } from "../doctor/finding.ts";
import { doctoring } from "../writing/cli/doctor.ts";
import { withoutControls } from "../writing/render/safe-text.ts";
import type { Common } from "./command.ts";
import { hasColour, language, print } from "./terminal.ts";

const t = doctoring[language];
const colours = { ok: 32, warning: 33, broken: 31, skipped: 90 };

/** Each line is printed as its check ends, so the columns are as wide as they could ever need to be. */
const padded = (text: string, all: Record<string, string>): string =>
  text + " ".repeat(2 + Math.max(...Object.values(all).map((it) => stringWidth(it))) - stringWidth(text));

function lineOf({ check, state, detail, fix }: Finding): string {
  const [verdict, name] = [padded(t.states[state], t.states), padded(t.checks[check], t.checks)];
  const lines = [detail, ...(fix ? [`${t.fix} ${fix}`] : [])].map((it) =>
    withoutControls(it).replace(/\s*\n\s*/g, " "),
  );
  const indent = `\n${" ".repeat(stringWidth(verdict + name))}`;
  return `${hasColour ? `\x1b[${colours[state]}m${verdict}\x1b[39m` : verdict}${name}${lines.join(indent)}`;
}

export async function doctor({ folder, json }: Common, roundTrip: boolean): Promise<void> {
  const onFinding = (finding: Finding) => void (json || print({ json: null, text: lineOf(finding) }, false));
  const checks = await examine(folder, { language, roundTrip, onFinding });
  const count = (state: Finding["state"]) => checks.filter((it) => it.state === state).length;
  const ok = count("broken") === 0;
  print({ json: { ok, checks }, text: `\n${t.summary(count("broken"), count("warning"))}` }, json);
  if (!ok) process.exitCode = 1;
}
