import { expect, test } from "vitest";
import { call, until } from "../fake/index.ts";
import { goTo, press, shows } from "../support/browser.ts";
import { desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

async function openSettings(members: string[]) {
  const desk = await startDesk({ members });
  await goTo(desk.page, "settings");
  return { ...desk, region: (name: string) => desk.page.getByRole("region", { name, exact: true }) };
}

test("the desk adds a member, refuses a name that would mislead, and changes the charter's settings", async () => {
  const { rig, page, region } = await openSettings(["builder"]);
  const members = region("Members");
  await members.getByLabel("Name").fill("owner");
  await press(members, "Add");
  await shows(members, "could be taken for the owner");
  await members.getByLabel("Name").fill("tester");
  await press(members, "Add");
  await shows(members, "Works as the owner directs");
  await page.getByLabel("Restarts").press("ArrowDown");
  await page.getByLabel("Quiet hours").fill("22:00-07:00");
  await page.keyboard.press("Enter");
  await until("the charter has both", () => /\| tester .*22:00-07:00/s.test(rig.read("docs/chief-of-staff.md")));
  expect((await rig.json("charter")).settings.restarts).toBe("owner");
  await shows(region("Charter"), "Not saved. It is still");
  await press(region("Charter"), "Cancel");
  await page.locator(".unsaved").waitFor({ state: "detached" });
});

test("a permission that is added on the desk is for the member that was chosen", async () => {
  const { rig, sessions, region } = await openSettings(["builder", "tester"]);
  await rig.git("init", "-q", "--bare", "../remote");
  const form = region("Standing permissions");
  await form.getByLabel("Your sentence").fill("The builder may push");
  await form.getByLabel("Who may").selectOption("builder");
  await form.getByLabel("Kind that").selectOption("push");
  await press(form, "Add");
  await shows(form, "The builder may push [member: builder; kind: push]");
  const push = call("Bash", { command: "git push ../remote main" });
  expect(await Promise.all(sessions.map((session) => rig.play(session, push)))).toEqual([
    expect.stringContaining("main -> main"),
    expect.stringContaining("question 1"),
  ]);
});

test("the desk restores a broken charter, clears a setting, and says what a new check or a removal would take away", async () => {
  const { rig, page, region, sessions } = await openSettings(["builder", "tester"]);
  await rig.set({ quietHours: "22:00-07:00" });
  const sound = rig.read("docs/chief-of-staff.md");
  rig.write("docs/chief-of-staff.md", sound.replace("22:00-07:00", "whenever"));
  await rig.settle();
  await press(page, "Restore the charter file");
  await press(page, "Yes, discard its edits");
  await until("the file is back", () => rig.read("docs/chief-of-staff.md").includes("22:00-07:00"));

  await page.getByLabel("Quiet hours").fill("");
  await press(region("Charter"), "Save");
  await until("there are no quiet hours", async () => (await rig.json("charter")).settings.quietHours === null);

  const checks = region("Checks");
  await checks.getByLabel("Name").fill("indented");
  await checks.getByLabel("Command").fill('grep "  x" notes');
  await press(checks, "Add");
  await shows(checks, "Put it in a script");

  await rig.act("set_check", { name: "Indented", value: "npm test" });
  await shows(checks, "This would take the place of: npm test");
  await checks.getByLabel("Command").fill("make test");
  await press(checks, "Replace");
  await until("it is replaced", async () => (await rig.json("charter")).checks[0].command === "make test");

  await rig.use(sessions[1], "ask", TAG);
  const tester = region("Members").getByRole("listitem").filter({ hasText: "tester" });
  await press(tester, "Remove");
  await shows(tester, "Question 1 is closed unanswered: Shall I tag 2.0?");
  await press(tester, "Yes, remove");
  await goTo(page, "archive");
  await shows(page, "because its asker has left the team");
});

test("a permission that is removed from a stale page is the one that the page showed", async () => {
  const { rig, page, region } = await openSettings(["builder"]);
  for (const sentence of ["First", "Second", "Third"]) await rig.json("allow", { sentence });
  const second = region("Standing permissions").getByRole("listitem").filter({ hasText: "Second" });
  await press(second, "Remove");
  await page.route("**/api/do", async (route) => {
    if (route.request().postDataJSON().name === "revoke") await rig.act("revoke", { value: "1" });
    await route.continue();
  });
  await press(second, "Yes, remove");
  await second.waitFor({ state: "detached" });
  expect(await rig.json("permissions")).toMatchObject([{ sentence: "Third" }]);
});

test("the desk says that notifications are unconfirmed until the owner has seen a test", async () => {
  const { rig, page } = await startDesk();
  await shows(page, "Nothing needs you.");
  await page.getByRole("link", { name: "Test them" }).click();
  await press(page, "Send a test notification");
  await press(page, "Nothing appeared");
  await shows(page, /Turn off Do Not Disturb/i);
  await press(page, "Send another");
  await press(page, "I saw it");
  await shows(page, "you saw the test");
  expect(rig.alerts()).toHaveLength(2);
  await goTo(page, "needs");
  expect(await page.getByRole("link", { name: "Test them" }).count()).toBe(0);
});
