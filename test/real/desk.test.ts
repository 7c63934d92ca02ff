import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig } from "../rig/index.ts";
import { cardOn, noteOn, PHONE, press, shows, startBrowser, visit } from "../support/browser.ts";
import { ask, signIn } from "../support/desk-requests.ts";
import { PNG } from "../support/pictures.ts";

test("chief desk signs a browser in, a tap there reaches the worker word for word, and its reply comes back", async () => {
  const rig = await startRig();
  const { device } = await startBrowser(rig);
  const [builder] = await rig.team(["builder"], ["builder"]);
  const page = await device({ viewport: PHONE, hasTouch: true });
  await rig.use(builder, "ask", {
    question: "訂單要用哪個資料庫？",
    recommended: "Postgres",
    choices: ["Postgres", "SQLite"],
  });
  const card = cardOn(page, 1);
  await shows(card, "訂單要用哪個資料庫？");

  const note = "keep it small\n2 yes <b>";
  rig.model.on(builder, "1 SQLite", say("SQLite it is."));
  await noteOn(card).fill(note);
  await card.getByRole("button", { name: "SQLite" }).tap();
  const { news } = await rig.model.heard(builder, `The owner says:\n1 SQLite, ${note}\n`);
  expect(news).toContain("[For question 1 that chooses: SQLite]");
  expect(news).toMatch(/Verified: M\d+ holds the owner's own words \(W\d+, typed by the owner on their desk/);
  await shows(card, "SQLite it is.");
  expect(await card.locator(".journey").innerText()).toMatch(/Sent\s+Read by builder\s+Replied/);

  // The picture lies outside the project, and the member has to be able to look at it unasked.
  await visit(page, "chat/builder");
  await page.locator("input[type=file]").setInputFiles({ name: "shot.png", mimeType: "image/png", buffer: PNG });
  await page.locator(".attached img").waitFor();
  rig.model.on(
    builder,
    "An image that the owner pasted",
    (turn) => call("Read", { file_path: /owner pasted: (.*)]/.exec(turn.news)[1] }),
    (turn) => say(`Read gave ${turn.blocks.some((it) => it.isError) ? "an error" : "the picture"}.`),
  );
  await press(page, "Send");
  expect(await page.getByText("Read gave").textContent()).toBe("Read gave the picture.");
});

test("no session gets a sign-in link, and the chief opens the desk without seeing one", async () => {
  const rig = await startRig();
  rig.env.BROWSER = join(rig.root, "bin/browser");
  writeFileSync(rig.env.BROWSER, '#!/bin/sh\necho "$1" >"$HOME/opened"\n', { mode: 0o755 });
  const opened = () => readFileSync(join(rig.env.HOME, "opened"), "utf8").trim();
  await rig.team(["builder"]);
  const chief = await rig.desktop("chief-of-staff", { args: ["--allowedTools", "Bash"] });
  await rig.member("chief-of-staff", (it) => it.linked);
  const refused = await rig.play(chief, call("Bash", { command: "chief desk --link; chief desk share 127.0.0.2" }));
  expect(refused.match(/does not run under a Claude Code session/g)).toHaveLength(2);

  expect(await rig.use(chief, "act", { action: "open_desk" }, "Open my desk")).toBe(
    "The desk is open in the owner's browser.",
  );
  expect((await ask(opened())).status).toBe(303);
  expect((await rig.chief("desk")).stdout).toContain("The desk is open in your browser.");
  expect((await ask(opened())).status).toBe(303);
});

test("the port and the cookie outlive a killed service, and chief desk shares, pairs, lists and revokes", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const { origin, act } = await signIn(rig);
  await rig.killService();
  expect((await rig.json("desk", "status")).address).toBe(`${origin}/chief-desk/`);
  expect((await act()).status).toBe(200);

  expect((await rig.chief("desk", "pair")).stderr).toContain("Share it first");
  expect((await rig.chief("desk", "share", "127.0.0.2")).stderr).toContain("This address is not encrypted.");
  expect((await rig.chief("desk", "pair")).stdout).toMatch(/[█▀▄]{7}.*http:\/\/127\.0\.0\.2:\d+\/chief-desk\/enter\//s);
  expect(await rig.chief("desk", "share", "https://desk.test")).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("Point your proxy at"),
  });
  expect(await rig.json("desk", "share", "off")).toMatchObject({ shared: null });

  const { devices } = await rig.json("desk", "devices");
  await rig.json("desk", "revoke", devices[0].id);
  expect((await act()).status).toBe(401);

  await rig.set({ desk: "no" });
  expect(await rig.chief("desk")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("chief charter set desk yes"),
  });
});
