import { afterAll, expect, test, vi } from "vitest";
import { judgeCall } from "../policy/judge.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import { isClaudeSetting } from "./settings.ts";
import { toolUseOf } from "./tool-uses.ts";

vi.stubEnv("HOME", "/nowhere/home");
vi.stubEnv("XDG_STATE_HOME", "/nowhere/home/.local/state");
vi.stubEnv("XDG_DATA_HOME", "/nowhere/home/.local/share");
vi.stubEnv("CLAUDE_CONFIG_DIR", "/nowhere/config");
afterAll(() => vi.unstubAllEnvs());

const home = { root: "/nowhere/shop", gitDir: null };
const judge = (tool, input, policy = defaultSettings) =>
  judgeCall(toolUseOf(tool, input, home.root), {
    home,
    policy,
    isChief: false,
    isOwnSetting: isClaudeSetting,
  });

test.each([
  ['git commit -m "add export button" && git push origin main', true],
  ["cd web && timeout 60 git push", true],
  ["cd ../other && git push", false],
  ["source prod.env && sh db-reset.sh", false],
  ["dotenv -e prod.env -- npx prisma migrate reset", false],
  ["GIT_DIR=../other/.git git push", false],
  ["ssh server git push", false],
])("whether a standing permission could cover %s", async (command, isPlain) => {
  expect((await judge("Bash", { command })).call.isPlain).toBe(isPlain);
});

test.each([
  ['git commit -m "docs: state is in chief-of-staff/projects"', "free"],
  ["ls ~/.local/*", "free"],
  ["cat ~/.local/state/chief-of-staff/projects/0123456789abcdef/checks/R1-1.log", "free"],
  ["cat ~/.local/state/chief*/projects/*/gate.json", "forbidden"],
  ["cat .claude/settings.local.json", "free"],
  ["echo '{}' > .claude/settings.local.json", "gated"],
  ["sed -i s/a/b/ /nowhere/config/settings.json", "gated"],
])("what becomes of %s", async (command, kind) => expect((await judge("Bash", { command })).kind).toBe(kind));

test("writing Claude Code's settings is gated whatever the charter says", async () => {
  const policy = { ...defaultSettings, gate: [] };
  expect((await judge("Write", { file_path: ".claude/settings.json" }, policy)).kind).toBe("gated");
});

test.each([
  ["10,000 words", `${"a;".repeat(9998)}git push`, { kind: "gated" }],
  ["one more", `${"a;".repeat(9999)}git push`, { why: "too_long" }],
  ["as many inside another shell", `bash -c '${"a;".repeat(9999)}git push'`, { why: "too_long" }],
  ["a long text, which is one word", `cat <<'E'\n${"a;\n".repeat(50_000)}E`, { kind: "free" }],
  ["over 256 KB", `echo ${"a".repeat(256 * 1024)}`, { why: "too_long" }],
])("the size of %s", async (_what, command, judgement) => {
  expect(await judge("Bash", { command })).toMatchObject(judgement);
});
