import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { say, startInProcess, team, until } from "../../fake/index.ts";

async function startInChat() {
  const rig = await startInProcess();
  await rig.startService();
  const [builder, host] = [await rig.open("builder"), await rig.open("host")];
  return { rig, builder, host };
}

const numbersAsked = (text: string) => [...text.matchAll(/🔴 (\d)\./g)].map((it) => Number(it[1]));

test("one reply in ordinary words finishes setup, and a running member is briefed without being woken", async () => {
  const { rig, builder, host } = await startInChat();
  expect(numbersAsked(await rig.use(host, "setup"))).toEqual([1, 2, 3, 4, 5, 6, 7]);
  await rig.settle();
  const shown = [...host.notices];
  const reply = "for 3 let the chief do the restarts, I don't want to babysit. rest is fine";
  const result = await rig.use(host, "setup", {}, reply);
  expect(result).toMatch(/Changed: the chief does the restarts.*claude --name chief-of-staff/s);
  expect(numbersAsked(result)).toEqual([]);
  await rig.pass(60_000);
  expect(rig.engine().team.charter.settings.restarts).toBe("chief");
  expect([host.notices, rig.model.turnsOf(builder)]).toEqual([shown, []]);

  await builder.type("carry on");
  await rig.model.heard(builder, "You are builder");
});

test("a model's change is shown alone and waits for a yes, and what was accepted stays accepted", async () => {
  const { rig, host } = await startInChat();
  await rig.use(host, "setup");
  const reply = "don't commit. 5 only when something is stuck. rest is fine";
  const result = await rig.use(host, "setup", { notify: ["blocked"], gate: "push" }, reply);
  expect(numbersAsked(result)).toEqual([5, 7]);
  expect(result).toMatch(/Notify you of blocked work\?.*following\?\n +- Hold only these for your yes: push\n\n/s);
  expect(rig.engine().team.values.charter).toBeNull();

  expect(await rig.use(host, "setup", {}, "5 yes 7 yes")).toContain("Setup is done");
  expect(rig.engine().team.charter.settings).toMatchObject({ notifyRisk: false, gate: ["push"], commitPage: false });
});

test("the hook shows a proposal once if the model left it out, and never what the model has shown", async () => {
  const { rig, host } = await startInChat();
  await rig.use(host, "setup");
  await host.shows("🔴 7.");
  rig.model.on(host, "lose the web page", team("setup", { desk: false }), say("**6.** Go without the desk?"));
  await host.type("lose the web page");
  await rig.settle();
  await host.type("what is a gate?");
  await rig.settle();
  expect(host.notices).toHaveLength(1);

  await rig.use(host, "setup", { chief: "boss" }, "it needs a bossier title");
  expect(numbersAsked(await host.shows('"boss"'))).toEqual([2]);
});

test("a status page that is not ours is never overwritten, and ours takes another name", async () => {
  const rig = await startInProcess();
  rig.write("docs/status.md", "# Our own status\n");
  await rig.team(["builder"]);
  expect(await rig.text("handOver", { waitForLinks: false })).toContain("the status page is docs/team-status.md");
  await rig.tell("builder", "hello");
  await rig.settle();
  expect(rig.read("docs/team-status.md")).toContain("A message waits for builder");
  expect(rig.read("docs/status.md")).toBe("# Our own status\n");
});

test("a signer that waits holds no lock and no status, and its failure is named", async () => {
  const rig = await startInProcess();
  const signer = join(rig.root, "signer");
  const script = 'touch "$0.asked"; until [ -e "$0.cancelled" ]; do sleep 0.01; done; echo "No passphrase" >&2; exit 2';
  writeFileSync(signer, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  await rig.git("config", "commit.gpgSign", "true");
  await rig.git("config", "gpg.program", signer);
  const setUp = rig.team(["builder"], [], { commitPage: true });
  await until("the signer is asked", () => existsSync(`${signer}.asked`));
  await rig.tell("builder", "while it waits");
  await rig.pageShows("A message waits for builder");
  await rig.git("add", "README.md");

  writeFileSync(`${signer}.cancelled`, "");
  await setUp;
  await rig.problem("Commit docs/chief-of-staff.md yourself. The cause: Signing the commit failed");
  expect(await rig.git("status", "--short")).toBe("?? docs/");

  await rig.git("add", "docs");
  await rig.git("commit", "-qm", "The charter", "--no-gpg-sign");
  await rig.tell("builder", "committed");
  expect((await rig.status()).problems).toEqual([]);
});

test("setup ends with one test notification, whose answer is the owner's and leaves the offer to start open", async () => {
  const { rig, host } = await startInChat();
  await rig.use(host, "setup");
  expect(rig.alerts()).toEqual([]);
  rig.model.on(host, "all fine", team("setup"), team("setup"), team("setup", { alert: "seen" }));
  await host.type("all fine");
  await rig.model.heard(host, 'Say "I saw it"');
  await rig.model.heard(host, "the owner has not yet said");
  await rig.settle();
  expect(rig.alerts()).toEqual([expect.stringContaining("project: a test")]);

  expect(await rig.use(host, "setup", { alert: "missed" }, "nothing appeared")).toMatch(
    /test the notification again.*Say "start the team"/s,
  );
  await rig.use(host, "setup", { alert: "test" }, "test the notification again");
  expect(await rig.use(host, "setup", {}, "start the team")).toMatch(/Started in the background.*Say "I saw it"/s);
  await rig.use(host, "setup", { alert: "seen" }, "I saw it");
  expect([rig.alerts().length, (await rig.json("alerts")).state]).toEqual([2, "seen"]);
});

test("in the desktop app, the chat that answered setup goes on as the chief", async () => {
  const rig = await startInProcess();
  await rig.startService();
  const host = await rig.open("shop-12", { appChat: "local_1" });
  const hasSetupTool = () => host.tools.some(({ name }) => name === "setup");
  await rig.use(host, "setup");
  rig.model.on(host, "all fine", team("setup"), team("setup", { alert: "seen" }));
  await host.type("all fine");
  const { news } = await rig.model.heard(host, "Setup is done");
  expect(news).toMatch(/This chat is now the chief of staff.*\/chief:join builder/s);
  await rig.model.heard(host, "the owner has not yet said");
  await rig.model.heard(host, "You are chief-of-staff");
  await rig.settle();
  expect(hasSetupTool()).toBe(true);

  await rig.use(host, "act", { action: "start" }, "start the team");
  await rig.member("builder", (it) => it.session?.kind === "background");
  expect([host.name, hasSetupTool()]).toEqual(["chief-of-staff", false]);
});

test("setup ends by offering to start the team, which only the owner's own words do", async () => {
  const { rig, host } = await startInChat();
  await rig.use(host, "setup");
  expect(await rig.use(host, "setup", {}, "yes")).toContain('Not running yet: chief-of-staff. Say "start the team"');
  expect(await rig.use(host, "setup", {}, "what would that do?")).toContain("nobody was started");
  expect(rig.session("chief-of-staff")).toBeUndefined();
  expect(await rig.use(host, "setup", {}, "Yes, start the team")).toMatch(
    /Started in the background: chief-of-staff\..*talk to the chief of staff: `claude attach \w{8}`/s,
  );
});
