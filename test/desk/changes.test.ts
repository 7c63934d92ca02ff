import { expect, test } from "vitest";
import { call, say, team, until } from "../fake/index.ts";
import { cardOn, flawsOf, goTo, hasLoaded, isInSight, PHONE, press, shows, visit } from "../support/browser.ts";
import { PNG } from "../support/pictures.ts";
import { commitAs } from "../support/proof.ts";
import { desksOfFile } from "./start.ts";

const startDesk = desksOfFile();

const seeChange = (place) => place.getByRole("link", { name: "See the change" }).first().click();
const fileOn = (page, path: string) => page.locator(".file", { has: page.getByText(path, { exact: true }) });

test("on a phone a push opens to its diff, a comment on a line reaches its author, and it is approved there", async () => {
  const members = ["builder", "shipper"];
  const { rig, model, builder, sessions, page } = await startDesk({ members, viewport: PHONE, hasTouch: true });
  await rig.commit({ "cart.js": "const tax = 0;\nconst end = 1;\n" });
  await rig.git("init", "-q", "--bare", "../remote");
  await rig.git("push", "-q", "../remote", "main");
  const markup = '<img src=x onerror="document.title=1"> **not bold** &lt;';
  const commit = await commitAs(rig, builder, {
    "cart.js": `${markup}\r\nright\u202eleft\nconst end = 1;\n`,
    ".env": "A=1\n",
  });
  const push = call("Bash", { command: "git push ../remote main" });
  await rig.play(sessions[1], push);
  await shows(cardOn(page, 1).locator(".notice"), "These look like secrets, and would go out with it: .env.");
  expect(await cardOn(page, 1).locator("button.primary").count(), "no answer is urged").toBe(0);

  const loadsCode = page.waitForRequest(/\/page-\w+\.js$/);
  await seeChange(cardOn(page, 1));
  await loadsCode;
  await shows(fileOn(page, ".env"), "Looks like a secret");
  const cart = fileOn(page, "cart.js");
  await cart.scrollIntoViewIfNeeded();
  await shows(cart, "const end");
  expect(await cart.locator("code").allTextContents()).toEqual([
    "const tax = 0;",
    markup,
    "right\\u{202e}left",
    "const end = 1;",
  ]);
  expect(await page.locator("main img").count()).toBe(0);

  const words = "Why drop <this>?\nThe tax is needed.";
  await cart.getByRole("button", { name: "Comment on removed line 1" }).tap();
  await page.keyboard.insertText(words);
  expect(await isInSight(cart.getByRole("button", { name: "Send to builder" }))).toBe(true);
  await page.reload();
  model.on(builder, "Why drop", say("It moved to the checkout."));
  await press(cart, "Send to builder");
  const { news } = await model.heard(builder, `The owner says:\n${words}\n`);
  expect(news).toContain(
    `on cart.js, removed line 1, in commit ${commit.slice(0, 10)}. This answers no question and approves nothing. The line: const tax = 0;`,
  );
  expect(news).toMatch(/Verified: M\d+ holds the owner's own words/);
  await shows(cart, "It moved to the checkout.");
  expect(await rig.git("-C", "../remote", "rev-parse", "main")).not.toBe(commit);

  expect(await isInSight(page.getByRole("button", { name: "Answer question 1" }))).toBe(true);
  await press(page, "Answer question 1");
  expect(await isInSight(page.getByRole("button", { name: "Approve once" }))).toBe(true);
  expect(await flawsOf(page)).toEqual([]);
  model.on(sessions[1], "[Approved.", push, say("Pushed."));
  await press(page, "Approve once");
  await shows(page, /^Question 1: approved · It ran at .* and worked\./);
  expect(await rig.git("-C", "../remote", "rev-parse", "main")).toBe(commit);
});

test("finished work opens to its checks, review and pictures, and a diff of 10,000 lines draws only what is near", async () => {
  const { rig, model, builder, sessions, page } = await startDesk({ members: ["builder", "reviewer"] });
  await rig.act("set_check", { name: "test", value: "echo 'all is well'" });
  const rows = Array.from({ length: 10_000 }, (_, index) => `row ${index + 1}\n`).join("");
  const commit = await commitAs(rig, builder, { "rows.txt": rows, "logo.png": PNG });
  rig.write("shot.png", PNG);
  model.on(
    sessions[1],
    "The table",
    team("report", { summary: "It **adds** up.", verdict: "PASS", proof: [{ commit }] }),
  );
  const proof = [{ commit }, { check: "test" }, { file: "shot.png" }];
  await rig.use(builder, "report", { summary: "The table", proof, next: "reviewer" });
  await goTo(page, "status");
  await shows(page, "tests passed, reviewed");
  await page.locator(".finished").scrollIntoViewIfNeeded();
  await hasLoaded(page.getByRole("img", { name: "shot.png" }));

  await seeChange(page);
  await page.getByText('Check "test" passed').click();
  await shows(page, "all is well");
  await shows(page, "reviewer passed the work (PASS).");
  await shows(page.locator("strong"), "adds");
  for (const name of ["shot.png", "logo.png"]) await hasLoaded(page.getByRole("img", { name }));

  await page.getByText("rows.txt", { exact: true }).click();
  await page.getByRole("button", { name: "Comment on line 1", exact: true }).press("ArrowDown");
  await page.locator('[aria-label="Comment on line 2"]:focus').waitFor();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.locator('[aria-label="Comment on line 10000"]').waitFor();
  expect(await page.locator(".line").count()).toBeLessThan(1000);

  // A comment that deep is found again, unsent after a reload and then from the conversation.
  await page.locator('[aria-label="Comment on line 9990"]').click();
  await page.keyboard.insertText("Why so many?");
  await page.reload();
  await until("the unsent comment is in sight", () => isInSight(page.getByRole("textbox")));
  await press(page, "Send to builder");
  await visit(page, "chat/builder");
  await seeChange(page.locator(".bubble", { hasText: "row 9990" }));
  await until("the comment is in sight", () => isInSight(page.locator(".thread .own")));
});

test("a delete's card lists all that would be lost", async () => {
  const { rig, builder, page } = await startDesk();
  const paths = Array.from({ length: 12 }, (_, index) => `notes/day-${index + 10}.txt`);
  for (const path of paths) rig.write(path, "only here");
  await rig.play(builder, call("Bash", { command: "rm -r notes" }));
  await cardOn(page, 1).getByText("All 12 that would be lost").click();
  expect(await cardOn(page, 1).locator(".bullet").allTextContents()).toEqual([...paths.slice(0, 10), "and 2 more"]);
  expect(await cardOn(page, 1).locator("details pre").innerText()).toBe(paths.join("\n"));
});
