import { describe, expect, test } from "vitest";
import { answerProposal } from "./proposal.ts";
import { propose } from "./survey.ts";

const newcomer = { job: "Anything", model: "default" };
const session = (id, name, model = null) => ({ id, name, model, folder: "/p", heardFrom: [] });
const proposed = (survey = {}, wishes = {}) =>
  propose(
    {
      sessions: [session("a", "builder", "opus")],
      namesElsewhere: [],
      docs: [],
      charter: null,
      git: { branch: "main" },
      pageFile: "docs/status.md",
      ...survey,
    },
    { language: "en", ...wishes },
    newcomer,
  );
const answer = (typed) => answerProposal(proposed(), typed, newcomer);

describe("a proposal", () => {
  test("seats every session but the host and the chief, under a valid name of its own", () => {
    const sessions = ["Fix login!", "dev", "dev", "owner", "chief-of-staff", "host"].map((name, id) =>
      session(`s${id}`, name),
    );
    expect(proposed({ sessions }, { host: "s5" }).seats).toEqual(
      ["Fix-login", "dev", "dev-2", "member"].map((member, id) => ({ member, session: `s${id}` })),
    );
  });

  test("does not guess between two sessions of one name", () => {
    const sessions = [session("a", "dev", "opus"), session("b", "dev")];
    const { seats, charter } = proposed({ sessions }, { members: [{ name: "dev", job: null }] });
    expect([seats, charter.members]).toEqual([[], [{ name: "dev", ...newcomer }]]);
  });

  test("gives a session one seat", () => {
    const members = [
      { name: "dev", job: null, session: "a" },
      { name: "builder", job: null },
    ];
    expect(proposed({}, { members }).seats).toEqual([{ member: "dev", session: "a" }]);
  });

  test.each([
    "- **builder**: writes code\r\n",
    "| `Builder` | writes code |",
    "1. builder — writes code",
    "builder：writes code",
  ])("finds the job in %j", (text) =>
    expect(proposed({ docs: [{ path: "README.md", text }] }).charter.members).toEqual([
      { name: "builder", job: "writes code", model: "opus" },
    ]),
  );

  test("avoids a chief's name that another project has", () => {
    expect(proposed({ namesElsewhere: ["Chief-of-Staff"] }).charter.settings.chief).toBe("chief-of-staff-2");
  });

  test("offers no commit without git, and no worker line without sessions", () => {
    const { topics, commit, sendWorkerLine } = proposed({ git: null, sessions: [] });
    expect([topics.includes("commit"), topics.includes("worker_line"), commit, sendWorkerLine]).toEqual([
      false,
      false,
      false,
      false,
    ]);
  });
});

describe("answering a proposal", () => {
  test.each(["yes", "OK, thanks!", "是", "好謝謝", "yes to all"])("%j accepts it whole", (typed) => {
    expect(answer(typed)).toEqual({ ...proposed(), unanswered: [] });
  });

  test.each([
    ["2 boss", { chief: "boss" }],
    ["🔴 2. boss.", { chief: "boss" }],
    ["2 no, boss", { chief: "boss" }],
    ["２：小幫手", { chief: "小幫手" }],
    ["3 the chief of staff", { restarts: "chief" }],
    ["3 no", { restarts: "chief" }],
    ["3 所有者", { restarts: "owner" }],
    [
      "5 no 6 no\r\n8 否\n9 no\n7 push, 部署",
      { notifyRisk: false, desk: false, gate: ["push", "deploy"], resume: false, commitPage: false },
    ],
  ])("%j changes settings", (typed, settings) => expect(answer(typed).charter.settings).toMatchObject(settings));

  test.each([
    [
      "1 builder, qa",
      [
        ["builder", "Anything"],
        ["qa", "Anything"],
      ],
    ],
    ["1 builder: writes, tests", [["builder", "writes, tests"]]],
    [
      "1 builder: writes, qa: checks",
      [
        ["builder", "writes"],
        ["qa", "checks"],
      ],
    ],
    [
      "1 builder：寫程式、測試；qa：審查；",
      [
        ["builder", "寫程式、測試"],
        ["qa", "審查"],
      ],
    ],
  ])("%j sets the team", (typed, members) =>
    expect(answer(typed).charter.members.map((it) => [it.name, it.job])).toEqual(members),
  );

  test.each([
    ["4 none.", []],
    ["4 沒有", []],
    ["4 no thanks", []],
    ["4 可以安裝套件", [{ sentence: "可以安裝套件" }]],
    ["4 push if reviewed", [{ sentence: "push if reviewed", scope: { kind: "push", when: ["reviewed"] } }]],
    ["4 審查通過就推送", [{ sentence: "審查通過就推送", scope: { kind: "push", when: ["reviewed"] } }]],
    ["4 push if reviewed, but only docs", [{ sentence: "push if reviewed, but only docs" }]],
  ])("%j sets the permissions", (typed, permissions) => expect(answer(typed).charter.permissions).toEqual(permissions));

  test("leaves the other questions open", () => {
    expect(answer("1-6 yes").unanswered).toEqual(["gate", "resume", "commit", "worker_line", "phone"]);
  });

  test.each([
    "",
    "no",
    "1 no",
    "1 maybe",
    "2 不要改",
    "2 owner",
    "2 builder",
    "2 boss\nhmm",
    "4 what is this",
    "4 不知道",
    "4 no, not now",
    "4 可以，但要先問",
    "4 may install packages 5 no",
    "4 是 4 否",
    "7 yes, but later",
    "99 yes",
  ])("%j changes nothing", (typed) => expect(answer(typed)).toBeNull());
});
