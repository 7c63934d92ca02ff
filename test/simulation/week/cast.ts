import { defaultSettings } from "../../../src/team/core/default-settings.ts";
import { HOUR } from "../../../src/team/core/time.ts";
import { CHIEF } from "../../support/world.ts";

export const BUILDERS = Array.from({ length: 8 }, (_, index) => `builder-${index + 1}`);
export const REVIEWERS = ["reviewer-1", "reviewer-2"];
export const MEMBERS = [...BUILDERS, ...REVIEWERS, CHIEF];

/** The others' pushes are held for the owner. */
export const TRUSTED = BUILDERS.slice(0, 5);

export const BUDGET = 8_000_000;
export const ASSUME_AFTER = 6 * HOUR;
export const RECAP_HOUR = 18;

export const charter = {
  members: [...BUILDERS, ...REVIEWERS].map((name) => ({ name, job: "works", model: "default" })),
  checks: [{ name: "tests", command: "npm test" }],
  permissions: TRUSTED.map((member) => ({
    sentence: `${member} may push what has passed`,
    scope: { member, kind: "push", when: ["reviewed"] },
  })),
  settings: {
    ...defaultSettings,
    resume: true,
    restarts: "chief",
    dailyBudget: { amount: BUDGET, unit: "tokens" },
    assumeAfter: ASSUME_AFTER,
    recapAt: `${RECAP_HOUR}:00`,
  },
};
