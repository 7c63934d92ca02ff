import { expect, test } from "vitest";
import { call, say } from "../fake/index.ts";
import { cardOn, noteOn, press, shows } from "../support/browser.ts";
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

test("one press freezes everyone, and one lifts it", async () => {
  const { rig, page } = await startDesk();
  await press(page, "Freeze everyone");
  await shows(page, "They can only read and reply.");
  expect((await rig.status()).frozen).toContain("builder");
  await press(page, "Lift the freeze");
  await page.getByRole("button", { name: "Freeze everyone" }).waitFor();
  expect((await rig.status()).frozen).toEqual([]);
});
