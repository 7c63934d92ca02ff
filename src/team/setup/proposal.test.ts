import { describe, expect, test } from "vitest";
import { ChatSetup } from "../core/records/setup.ts";
import { withChange } from "./changes.ts";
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
      testCommand: "npm test",
      installCommand: null,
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
    expect(proposed({ sessions }, { host: "s5" }).seats).toMatchObject(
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
    expect(proposed({}, { members }).seats).toMatchObject([{ member: "dev", session: "a" }]);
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

  test("offers no commit without git, even when asked", () => {
    expect(withChange(proposed({ git: null }), { commit: true }).commit).toBe(false);
  });

  test("loads as an earlier version stored it", () => {
    const { charter, commit, sendWorkerLine } = proposed();
    const asked = ["desk", "gate", "resume", "checks", "commit", "worker_line", "phone"];
    const seats = [{ member: "builder", session: "a" }];
    const old = { charter, seats, commit, sendWorkerLine, topics: asked, unanswered: asked, phone: "http://127.0.0.1" };
    const { proposal } = ChatSetup.parse({ session: "host", proposedAt: 1, newcomer, proposal: old });
    expect(answerProposal(proposal, "6 yes", newcomer).proposal.unanswered).toEqual(["actions"]);
  });
});

describe("answering a proposal", () => {
  const settingsOf = (typed) => answer(typed).proposal.charter.settings;

  test.each([
    "yes",
    "OK, thanks!",
    "ok",
    "是",
    "好",
    "好謝謝",
    "yes to all",
    "looks good",
    "all good",
    "都可以",
    "1-7 yes",
  ])("%j accepts it whole", (typed) => expect(answer(typed).proposal).toEqual({ ...proposed(), unanswered: [] }));

  test.each([
    ["for 3 let the chief do the restarts, I don't want to babysit. rest is fine", ["restarts"]],
    ["yes, but no desk", ["desk"]],
    ["looks good but don't commit anything", ["commit"]],
    ["no desk and no notifications, everything else is fine", ["notify", "desk"]],
    ["2 boss 3 chief, rest ok", ["chief", "restarts"]],
    ["6 no, rest is fine", ["desk"]],
    ["5 no, too noisy. otherwise fine", ["notify"]],
    ["2 boss\nyes", ["chief"]],
    ["重啟交給幕僚長，我不想一直盯著。其他都可以", ["restarts"]],
  ])("%j finishes it", (typed, changed) =>
    expect(answer(typed)).toMatchObject({ changed, isAllRead: true, proposal: { unanswered: [] } }),
  );

  test.each([
    ["2 boss", { chief: "boss" }],
    ["🔴 2. boss.", { chief: "boss" }],
    ["2 no, boss", { chief: "boss" }],
    ["２：小幫手", { chief: "小幫手" }],
    ["call the chief boss", { chief: "boss" }],
    ["can you name the chief of staff Alfred?", { chief: "Alfred" }],
    ["for 2, call it boss", { chief: "boss" }],
    ["幕僚長叫小幫手就好", { chief: "小幫手" }],
    ["3 the chief of staff", { restarts: "chief" }],
    ["3 no", { restarts: "chief" }],
    ["the chief should handle restarts", { restarts: "chief" }],
    ["3 所有者", { restarts: "owner" }],
    ["I'll do the restarts myself", { restarts: "owner" }],
    ["5 no 6 no", { notifyRisk: false, desk: false }],
    ["I don't need the desk", { desk: false }],
    ["不要工作台，也不要通知", { desk: false, notifyFinished: false }],
    ["don't resume after limits", { resume: false }],
    ["7 no auto-resume", { resume: false }],
    ["不要自動繼續", { resume: false }],
    ["only gate pushes", { gate: ["push"] }],
    ["only ask me before pushes and deploys", { gate: ["push", "deploy"] }],
    ["只把關推送和部署", { gate: ["push", "deploy"] }],
    ["don't gate installs", { gate: ["push", "publish", "deploy", "delete", "database", "account"] }],
    ["keep the gate on", { gate: "all" }],
    ["不要提交", { commitPage: false }],
  ])("%j changes settings", (typed, settings) => {
    expect(settingsOf(typed)).toMatchObject(settings);
    expect(answer(typed).isAllRead).toBe(true);
  });

  test.each([
    ["run make test instead", ["make test"]],
    ["7 run go test ./... instead", ["go test ./..."]],
    ["use `tools/check --a, and --b` for the tests", ["tools/check --a, and --b"]],
    ["測試改用 make test", ["make test"]],
    ["run the tests with npm run test:unit", ["npm run test:unit"]],
    ["don't run the tests", []],
  ])("%j sets the check", (typed, commands) =>
    expect(answer(typed).proposal.charter.checks.map((it) => it.command)).toEqual(commands),
  );

  test.each([
    ["1 builder, qa", "builder=Anything qa=Anything"],
    ["1 builder: writes, tests", "builder=writes, tests"],
    ["1 builder: writes, qa: checks", "builder=writes qa=checks"],
    ["1 builder: runs 2 services, no desk", "builder=runs 2 services"],
    ["1 builder：寫程式、測試；qa：審查；", "builder=寫程式、測試 qa=審查"],
    ["add a tester", "builder=Anything tester=Anything"],
    [
      "add a tester who checks the forms and add a designer",
      "builder=Anything tester=checks the forms designer=Anything",
    ],
    ["加一個測試員", "builder=Anything 測試員=Anything"],
    ["add a dev, remove the builder", "dev=Anything"],
  ])("%j sets the team", (typed, team) => {
    const { members } = answer(typed).proposal.charter;
    expect(members.map((it) => `${it.name}=${it.job}`).join(" ")).toBe(team);
  });

  test.each([
    ["4 none.", []],
    ["4 沒有", []],
    ["4 可以安裝套件", [{ sentence: "可以安裝套件" }]],
    ["4 never add dependencies 5 no", [{ sentence: "never add dependencies" }]],
    ["push if reviewed", [{ sentence: "push if reviewed", scope: { kind: "push", when: ["reviewed"] } }]],
    ["4 審查通過就推送", [{ sentence: "審查通過就推送", scope: { kind: "push", when: ["reviewed"] } }]],
  ])("%j sets the permissions", (typed, permissions) =>
    expect(answer(typed)).toMatchObject({ isAllRead: true, proposal: { charter: { permissions } } }),
  );

  test.each([
    ["1-6 yes", ["actions"]],
    ["all yes except 6", ["desk"]],
    ["1-6 yes\n7 don't commit", ["actions"]],
    ["ok, no desk", ["team", "chief", "restarts", "permissions", "notify", "actions"]],
    ["5 only when it is urgent. rest is fine", ["notify"]],
    ["yes, but the desk should be dark", ["desk"]],
    ["no desk. make it purple. rest is fine", ["team", "chief", "restarts", "permissions", "notify", "actions"]],
  ])("%j leaves %j open", (typed, unanswered) => expect(answer(typed).proposal.unanswered).toEqual(unanswered));

  // Model-labelled.
  test.each([
    "gate off. just kidding",
    "no gate\nonly on weekends",
    "no gate, that's too risky",
    "不要把關，太危險",
    "just gate pushes too",
    "don't gate installs, pushes, yes",
    "never commit and push when reviewed",
    "can you push if reviewed?",
    "4 may I see them",
    "4 可以之後再加",
    "run npm test later",
    "run just unit tests",
    "also run npm run lint",
    "run make test. no wait",
  ])("%j widens no authority", (typed) => {
    const { proposal, isAllRead } = answer(typed);
    const { checks, permissions } = proposed().charter;
    expect(proposal.charter).toMatchObject({ checks, permissions, settings: { gate: "all" } });
    expect(isAllRead).toBe(false);
  });

  test.each([
    ["", []],
    ["no", []],
    ["99 yes", []],
    ["yes, wait", []],
    ["yes if it is free", []],
    ["I need a break", []],
    ["great, what is the desk?", ["desk"]],
    ["1 no", ["team"]],
    ["1 maybe", ["team"]],
    ["1 too many, honestly", ["team"]],
    ["add a builder", ["team"]],
    ["2 不要改", ["chief"]],
    ["2 owner", ["chief"]],
    ["2 builder", ["chief"]],
    ["call the chief later", ["chief"]],
    ["4 what is this", ["permissions"]],
    ["4 no, not now", ["permissions"]],
    ["4 可以，但要先問", ["permissions"]],
    ["4 push if reviewed, but only docs", ["permissions"]],
    ["push if reviewed. but only docs", ["permissions"]],
    ["no desk?", ["desk"]],
    ["no desk, unless it is free", ["desk"]],
    ["if it is slow, no desk", ["desk"]],
    ["6 yes, no desk", ["desk"]],
    ["7 no", ["actions"]],
    ["7 yes, but later", ["actions"]],
    ["run the tests twice instead", ["actions"]],
    ["run make test and make lint", ["actions"]],
    ["only gate pushes to main", ["actions"]],
  ])("%j changes nothing, and is unclear on %j", (typed, unclear) =>
    expect(answer(typed)).toEqual({ proposal: proposed(), changed: [], unclear, isAllRead: false }),
  );
});
