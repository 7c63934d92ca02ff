import { expect, test } from "vitest";
import { call, say } from "../fake/index.ts";
import { cardOn, goTo, isInSight, noteOn, PHONE, press, shows, titleIs } from "../support/browser.ts";
import { desksOfFile } from "./start.ts";

const startDesk = desksOfFile();

test("an approval shows the exact command, takes no condition, and lets the call through once", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.git("init", "-q", "--bare", "../remote");
  const command = "git push ../remote   main # *not* `bold` <i>";
  await rig.play(builder, call("Bash", { command }));
  const card = cardOn(page, 1);
  expect(await card.locator("pre").textContent()).toBe(command);

  await noteOn(card).fill("but only tomorrow");
  await press(card, "Approve once");
  await shows(card, "takes no conditions");
  expect((await rig.status()).questions).toHaveLength(1);
  await noteOn(card).fill("");
  model.on(builder, "[Approved.", call("Bash", { command }), say("Pushed."));
  await press(card, "Approve once");
  await shows(card, "Pushed.");
  await shows(card, "and worked.");
  expect(await rig.git("-C", "../remote", "branch")).toContain("main");
  expect(await card.getByRole("button", { name: "Change answer" }).count()).toBe(0);
});

test("an approval can be declined with a reason, and Always allow makes a standing permission of just that command", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.git("init", "-q", "--bare", "../remote");
  const push = (branch: string) => rig.play(builder, call("Bash", { command: `git push ../remote main:${branch}` }));
  await push("live");
  await shows(cardOn(page, 1), '"Always allow" also allows this same command from now on.');
  expect(await cardOn(page, 1).innerText()).not.toContain("1 always");
  await noteOn(cardOn(page, 1)).fill("use the preview branch");
  await press(cardOn(page, 1), "Decline");
  await model.heard(builder, "The owner says: 1 no, use the preview branch");
  await builder.idle();

  await push("preview");
  await press(cardOn(page, 2), "Always allow");
  await shows(cardOn(page, 2), "It is a standing permission now.");
  await model.heard(builder, "The owner says: 2 always");
  await builder.idle();
  expect(await push("preview")).toContain("main -> preview");
  expect(await push("preview")).toContain("Everything up-to-date");
  expect(await push("live")).toContain("question 3");
  expect(await rig.git("-C", "../remote", "branch")).toBe("  preview");
  await rig.act("revoke", { value: "1" });
  await shows(cardOn(page, 2), "which has been revoked since");

  await rig.play(builder, call("Bash", { command: "git push --force ../remote main:preview" }));
  await press(cardOn(page, 4), "Always allow");
  await shows(cardOn(page, 4), "whatever it then overwrites or deletes");
  expect(await rig.json("permissions")).toEqual([]);
  await press(cardOn(page, 4), "Yes, never ask again");
  await shows(cardOn(page, 4), "It is a standing permission now.");
});

test("a push's card lists its commits, and offers to allow pushes that are reviewed", async () => {
  const { rig, builder, page } = await startDesk();
  await rig.git("init", "-q", "--bare", "../remote");
  await rig.play(builder, call("Bash", { command: "git push ../remote main" }));
  await shows(cardOn(page, 1), "(not reviewed, not tested)");
  await press(cardOn(page, 1), "Allow pushes if reviewed");
  await shows(cardOn(page, 1), "It is a standing permission now.");
  expect(await rig.json("permissions", {})).toMatchObject([{ scope: { member: "builder", when: ["reviewed"] } }]);
});

test("one tap stops everything from the end of any view, and the freeze shows on all until it is lifted", async () => {
  const { rig, builder, page } = await startDesk({ viewport: PHONE, hasTouch: true });
  const stop = page.getByRole("button", { name: "Stop everything" });
  const views = ["needs", "jobs", "chat", "status", "activity", "settings"];
  for (const view of views) {
    await goTo(page, view);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    expect([view, await isInSight(stop)]).toEqual([view, true]);
  }
  await stop.tap();
  await titleIs(page, "project · Frozen");
  expect(await isInSight(page.getByRole("button", { name: "Frozen" }))).toBe(true);
  const write = call("Bash", { command: "echo went >went.txt && cat went.txt" });
  expect(await rig.play(builder, write)).toContain("frozen");
  for (const view of views) {
    await goTo(page, view);
    await shows(page, "everyone is frozen");
  }

  await press(page, "Lift the freeze");
  await shows(page, "The freeze is lifted.");
  await builder.idle();
  expect(await rig.play(builder, write)).toBe("went");
  await stop.tap();
  await page.getByText("The freeze is lifted.").waitFor({ state: "detached" });
  await rig.act("carry_on");

  await stop.waitFor();
  rig.stopService();
  await shows(page, "This page may be out of date");
  await stop.tap();
  await shows(page, "The team may not have stopped.");
  expect(await isInSight(page.getByRole("alert"))).toBe(true);
  await rig.startService();
  await shows(page, "The team has not been stopped.");
  await press(page.getByRole("alert"), "Close");
  await page.getByRole("alert").waitFor({ state: "detached" });
});
