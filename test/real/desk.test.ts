import { expect, test } from "vitest";
import { call, count, heldStep, say, signedIn, startRig, team, until, usageLimit } from "../rig/index.ts";
import { cardOn, goTo, PHONE, press, shows, startBrowser } from "../support/browser.ts";

const TAG = { question: "Shall I tag 2.0?", recommended: "Yes, today", blocks: "the release" };

async function startDesk(running = ["builder"], options = {}) {
  const rig = await startRig();
  const sessions = await rig.team(["builder"], running);
  const { device } = await startBrowser(rig);
  return { rig, model: rig.model, sessions, builder: sessions[0], device, page: await device(options) };
}

const CAN_COPY = { permissions: ["clipboard-read", "clipboard-write"] };
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());
const noteOn = (card) => card.getByRole("textbox");
const titleIs = (page, title: string) => until(`the title is ${title}`, async () => (await page.title()) === title);

test("a tap answers a worker's question, the card follows the answer, and it can be changed and found again", async () => {
  const { rig, model, builder, page } = await startDesk(["builder"], { viewport: PHONE, hasTouch: true });
  await rig.use(builder, "ask", {
    question: "訂單要用哪個資料庫？",
    recommended: "**注意：**Postgres",
    choices: ["Postgres", "SQLite"],
    blocks: "orders",
  });
  const card = cardOn(page, 1);
  await shows(card, "訂單要用哪個資料庫？");
  expect(await card.innerText()).toMatch(/from builder.*Recommended\s+注意：Postgres.*Blocks\s+orders/s);
  await titleIs(page, "(1) project");

  const note = "keep it small\n2 yes <b>";
  model.on(builder, "1 SQLite", say("SQLite it is."));
  await noteOn(card).fill(note);
  await card.getByRole("button", { name: "SQLite" }).tap();
  const { news } = await model.heard(builder, `The owner says:\n1 SQLite, ${note}\n`);
  expect(news).toContain("[For question 1 that chooses: SQLite]");
  expect(news).toMatch(/Verified: M\d+ holds the owner's own words \(W\d+, typed by the owner on their desk/);
  await shows(card, "SQLite it is.");
  expect(await card.locator(".journey").innerText()).toMatch(/Sent\s+Read by builder\s+Replied/);
  await shows(page, "Nothing needs you.");
  await titleIs(page, "project");

  await page.reload();
  await press(card, "Change answer");
  await noteOn(card).focus();
  await page.keyboard.type("改用試算表", { delay: 20 });
  await press(card, "Send as my answer");
  expect((await model.heard(builder, "The owner says: 改用試算表")).news).toContain("This replaces the earlier one.");

  await goTo(page, "archive");
  for (const [query, result] of [
    ["資料庫", "1 shown"],
    ["nowhere", "Nothing matches."],
    ["試算 ＢＵＩＬＤＥＲ", "1 shown"],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await shows(page, result);
  }
});

test("the owner asks back, parks a card and ticks a task's steps, by keyboard, and another device sees it", async () => {
  const { rig, model, builder, page, device } = await startDesk(["builder"], CAN_COPY);
  await rig.use(builder, "ask", {
    kind: "task",
    question: "Make a key:\n1. Open https://example.test/keys\n2. Save it\n   ```\n   KEY=<it> # **test**\n   ```",
    recommended: "today",
  });
  const card = cardOn(page, 1);
  const tabTo = async (locator) => {
    await locator.waitFor();
    await until("Tab has reached it", async () => {
      await page.keyboard.press("Tab");
      return locator.evaluate((element) => element === document.activeElement);
    });
  };
  await tabTo(card.getByRole("checkbox").nth(1));
  await page.keyboard.press("Space");
  expect(await card.getByRole("link").getAttribute("href")).toBe("https://example.test/keys");
  await tabTo(card.getByRole("button", { name: "Copy" }));
  await page.keyboard.press("Enter");
  await until("the text is on the clipboard", async () => (await clipboardOf(page)) === "KEY=<it> # **test**");

  model.on(builder, "Which key?", say("The one for tests."));
  await tabTo(noteOn(card));
  await page.keyboard.type("Which key?");
  await tabTo(card.getByRole("button", { name: "Ask builder" }));
  await page.keyboard.press("Enter");
  expect((await model.heard(builder, "The owner says: Which key?")).news).toContain("This is no answer to it");
  await shows(card, "The one for tests.");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, "All that is open is parked.");
  await titleIs(page, "project");
  expect((await rig.status()).questions).toMatchObject([{ number: 1 }]);

  const other = cardOn(await device(), 1);
  await shows(other, "The one for tests.");
  expect(await other.getByRole("checkbox").evaluateAll((boxes) => boxes.map((box) => box.checked))).toEqual([
    false,
    true,
  ]);
  await press(other, "Bring back");
  await titleIs(page, "(1) project");
  await press(other, "Done");
  await model.heard(builder, "The owner says: 1 yes");
});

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
  await shows(card, "It was let through at");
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

test("with every session at its limit the desk takes an answer, and the worker has it once the limit is lifted", async () => {
  const rig = await startRig();
  const { model } = rig;
  await rig.team(["builder"]);
  const names = ["builder", "chief-of-staff"];
  const [{ device }, builder, chief] = await Promise.all([
    startBrowser(rig),
    ...names.map((name) => rig.desktop(name, { env: signedIn })),
  ]);
  for (const name of names) await rig.member(name, (it) => it.linked);
  await rig.use(builder, "ask", TAG);
  await model.heard(chief, TAG.question);
  await chief.idle();
  const limit = usageLimit(Math.ceil(Date.now() / 1000) * 1000 + 3_600_000);
  const resets = [builder, chief].map((session) => model.outage(session, limit));
  for (const session of [builder, chief]) await session.type("Go on.");
  for (const name of names) await rig.member(name, (it) => it.stop?.reason === "usage_limit");

  const page = await device();
  await press(cardOn(page, 1), "Yes");
  await shows(cardOn(page, 1), "builder gets the message after the reset.");
  await goTo(page, "status");
  await page
    .getByText(/Resets in/)
    .nth(1)
    .waitFor();
  for (const reset of resets) reset();
  await press(page, "My limit is lifted");
  await model.heard(builder, "The owner says: 1 yes");
});

test("a restart is begun on the desk, and its prompt is copied intact, with or without the clipboard API", async () => {
  const { rig, model, builder, page } = await startDesk(["builder"], CAN_COPY);
  const handover = `  Indented\ttab, "quotes", \`ticks\`, <b>tags</b> &amp; 中文 🙂\n\n\`\`\`sh\nnpm test\n\`\`\`\n${"A long line. ".repeat(3000)}End.`;
  model.on(builder, "You are about to be restarted", call("mcp__plugin_chief_team__handover", { prompt: handover }));
  await rig.play(builder, call("Bash", { command: "true" }));
  await rig.set({ restartAtTokens: "20k" });
  await goTo(page, "status");
  const member = page.locator(".member", { has: page.getByRole("heading", { name: "builder" }) });
  await shows(member, "That is done.");
  await shows(member, "A restart is due: its context is past the charter's line.");
  await press(member, "Restart");
  await press(page, "Begin the restart");
  await shows(page, "waiting for you to start the new session");
  await goTo(page, "needs");
  const { prompt } = await rig.json("restart", "builder", "--prompt");
  expect(prompt).toContain(handover.trim());
  expect(count(prompt, new URL(page.url()).origin)).toBe(1);

  await press(cardOn(page, 1), "Copy prompt");
  await until("the prompt is on the clipboard", async () => (await clipboardOf(page)) === prompt);
  await page.evaluate(() => {
    navigator.clipboard.writeText = undefined;
  });
  await cardOn(page, 1).getByRole("button", { name: "Copy", exact: true }).click();
  await until("the command is on the clipboard", async () =>
    /^cd .* && claude --name builder --model \S+$/.test(await clipboardOf(page)),
  );
  await rig.desktop("builder");
  await shows(cardOn(page, 1), "Restart of builder: done.");
  await shows(cardOn(page, 1), "/rename builder_old1");
});

test("a review's card is formatted, a note on the service's own card goes to the chief, and an old card stays live", async () => {
  const { rig, model, sessions, builder, page } = await startDesk(["builder", "chief-of-staff"]);
  const chief = sessions[1];
  await rig.use(builder, "report", { summary: "It **drops** the orders.", verdict: "STOP" });
  expect(await cardOn(page, 1).locator("strong").textContent()).toBe("drops");

  await model.heard(chief, "drops");
  await chief.idle();
  await rig.use(chief, "act", { action: "set_check", name: "lint", value: "eslint ." }, "Add a lint check");
  model.on(chief, "use biome", say("Biome, then."));
  await noteOn(cardOn(page, 2)).fill("use biome instead");
  await press(cardOn(page, 2), "Decline");
  const { news } = await model.heard(chief, "The owner says: 2 no, use biome instead");
  expect(news).toContain("which the team's service had raised");
  await shows(cardOn(page, 2), "Biome, then.");

  const numbers = Array.from({ length: 10 }, (_, index) => index + 3);
  model.on(builder, "Ask ten", ...numbers.map((it) => team("ask", { question: `Use ${it}?`, recommended: "Yes" })));
  await builder.type("Ask ten");
  await cardOn(page, 12).waitFor();
  await rig.json("answer", "1 yes");
  await rig.json("answer", "3-12 yes");
  await rig.allRead();
  await builder.idle();
  await goTo(page, "archive");
  await press(cardOn(page, 1), "Change answer");
  model.on(builder, "Is it fixed?", say("It is fixed."));
  await noteOn(cardOn(page, 1)).fill("Is it fixed?");
  await press(cardOn(page, 1), "Ask builder");
  await shows(cardOn(page, 1), "It is fixed.");
});

test("whatever a session writes stays text, and keeps its words", async () => {
  const {
    rig,
    sessions: [builder, chief],
    page,
  } = await startDesk(["builder", "chief-of-staff"]);
  const samples = [
    '<img src=x onerror="document.title=1"><script>document.title=2</script> &lt;b&gt;',
    "[your bank](javascript:document.title=3) ![a picture](http://example.test/a.png)",
    "[ref]: http://example.test/hidden",
    "__init__.py, *.js or *.ts, C:\\temp\\*",
    "# no heading",
    "from 2**10 to 2**20, in src/**/tmp and lib/**/tmp",
  ];
  const text = samples.join("\n\n");
  const dropsCell = "| a |\n|---|\n| b | hidden cell |";
  await rig.use(builder, "ask", {
    question: text,
    recommended: dropsCell,
    blocks: samples[0],
    choices: [samples[0], "right\u202eleft"],
  });
  await rig.use(builder, "report", { summary: text });
  await rig.use(chief, "plan", {
    summary: text,
    roadmap: [{ stage: samples[0], items: [{ what: samples[1], state: "now" }] }],
  });
  const card = cardOn(page, 1);
  await shows(card, "hidden cell");
  expect(await card.locator(".question p").allTextContents()).toEqual(samples);
  expect(await card.locator(".choices button").allTextContents()).toEqual([samples[0], "rightleft"]);
  for (const view of ["needs", "status", "roadmap", "activity"]) {
    await goTo(page, view);
    await shows(page, "<script>document.title=2</script>");
    expect(await page.locator("main :is(img, script, [href^='javascript'])").count()).toBe(0);
    for (const link of await page.locator("main a[target]").all())
      expect(await link.textContent()).toBe(await link.getAttribute("href"));
  }
  expect(await page.title()).toBe("(1) project");
});

test("of two devices that answer at once one wins, and the other is told and keeps its note", async () => {
  const { rig, model, builder, page, device } = await startDesk();
  const other = await device();
  await rig.use(builder, "ask", TAG);
  await noteOn(cardOn(other, 1)).fill("wait for the review");
  const { step: hasWon, release } = heldStep();
  await other.route("**/api/do", (route) => hasWon().then(() => route.continue()));
  await press(cardOn(other, 1), /^No$/);
  await press(cardOn(page, 1), "Yes");
  await model.heard(builder, "The owner says: 1 yes");
  release();

  await shows(cardOn(other, 1), "has just been answered somewhere else");
  expect(await noteOn(cardOn(other, 1)).inputValue()).toBe("wait for the review");
  await other.reload();
  expect(await noteOn(cardOn(other, 1)).inputValue()).toBe("wait for the review");
  expect(await rig.json("log", "--kind", "answered")).toHaveLength(1);
});

test("a tap that was meant for a card is not taken by one that slides into its place", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.use(builder, "ask", { question: "Use blue?", recommended: "Yes", blocks: "the logo" });
  await cardOn(page, 1).waitFor();
  // The page's timers stand still, so that the moment after the move lasts for as long as the test needs.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await rig.use(builder, "ask", {
    question: "Drop the table?\n\n2. two\n5. five",
    recommended: "No. Keep it.",
    choices: ["Yes", "No"],
    risk: true,
  });
  const card = cardOn(page, 2);
  const { x, y } = await card.getByRole("button", { name: "Yes" }).boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await page.clock.resume();
  expect(await card.locator("li").evaluateAll((items) => items.map((item) => item.value))).toEqual([2, 5]);
  expect(await card.getByRole("button").allTextContents()).toEqual(["Yes", "No", "Ask builder", "Park for later"]);
  await press(card, "No");
  await model.heard(builder, "[For question 2 that chooses: No]");

  await rig.use(builder, "withdraw", { number: 1, why: "The style guide says green." });
  await shows(cardOn(page, 1), "The style guide says green.");
});

test("the page says when it is stale, comes back by itself, and neither loses a note nor sends it twice", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.use(builder, "ask", TAG);
  const card = cardOn(page, 1);
  await noteOn(card).fill("half a thou");
  await rig.json("service", "stop");
  await shows(page, "This page may be out of date");
  await titleIs(page, "(1) project · Not live");
  await press(card, "Ask builder");
  await shows(card, "The service did not answer");
  await rig.json("service", "start");
  await titleIs(page, "(1) project");
  expect(await noteOn(card).inputValue()).toBe("half a thou");

  // The service takes the request, and its answer is lost on the way back.
  await page.route("**/api/do", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(card, "Ask builder");
  await model.heard(builder, "half a thou");
  await shows(card, "The service did not answer");
  await page.reload();
  await press(card, "Ask builder");
  await until("the note has gone", async () => (await noteOn(card).inputValue()) === "");
  expect(await rig.json("log", "--kind", "owner_spoke", "-n", "2")).toMatchObject([
    { member: "builder" },
    { member: null },
  ]);
});

test("a question's link holds no secret and opens its card, in more tabs than a browser has connections", async () => {
  const {
    rig,
    model,
    sessions: [builder, chief],
    page,
  } = await startDesk(["builder", "chief-of-staff"]);
  await rig.use(builder, "ask", TAG);
  const link = `${new URL(page.url()).origin}/chief-desk/#1`;
  const line = `On the desk: ${link} (works on this computer only)`;
  await model.heard(chief, line);
  await rig.pageShows(line);
  expect((await rig.status()).questions).toMatchObject([{ link }]);

  const tabs = [];
  for (let n = 0; n < 7; n++) {
    tabs.push(await page.context().newPage());
    await tabs[n].goto(link);
    await tabs[n].locator("#card-1:focus").waitFor();
  }
  await tabs.pop().close();
  await press(cardOn(tabs[0], 1), "Yes");
  for (const tab of [page, ...tabs]) await shows(cardOn(tab, 1), "Read by builder");
});

test("the desk alone can run the team: tell, pause, carry on, read what is new, and change the charter", async () => {
  const { rig, model, builder, page } = await startDesk();
  await goTo(page, "activity");
  await shows(page, "The team was set up.");
  await goTo(page, "status");
  const words = "  Keep  this\n**exactly**, 好嗎？";
  model.on(builder, "好嗎", say("Kept."));
  await page.getByLabel("Message").fill(words);
  await press(page, "Send");
  await model.heard(builder, `The owner says:\n${words}\n`);
  await page.locator(".reply", { hasText: "Kept." }).waitFor();

  await press(page, "Pause");
  await shows(page, "Nobody is woken automatically");
  expect((await rig.status()).paused).toBe(true);
  await press(page, "Carry on");
  await shows(page, "Everyone has been checked");
  expect((await rig.status()).paused).toBe(false);

  await goTo(page, "activity");
  const fresh = page.getByRole("region", { name: "Since you last looked" });
  await shows(fresh, "The owner paused");
  await shows(page.getByRole("region", { name: "Earlier" }), "The team was set up.");
  await press(page, /^builder$/);
  await fresh.getByText("The owner paused").waitFor({ state: "detached" });
  await shows(fresh, "builder replied to you.");

  await goTo(page, "settings");
  const members = page.getByRole("region", { name: "Members" });
  await members.getByLabel("Name").fill("owner");
  await press(members, "Add");
  await shows(members, "could be taken for the owner");
  await members.getByLabel("Name").fill("tester");
  await press(members, "Add");
  await shows(members, "Works on this project");
  await page.getByLabel("Restarts").press("ArrowDown");
  await page.getByLabel("Quiet hours").fill("22:00-07:00");
  await page.keyboard.press("Enter");
  await until("the charter has both", () => /\| tester .*22:00-07:00/s.test(rig.read("docs/chief-of-staff.md")));
  expect((await rig.json("charter")).settings.restarts).toBe("owner");
});
