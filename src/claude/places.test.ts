import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../test/support/scratch.ts";
import { forSessionsCode } from "./environment.ts";
import { claudeOfApp } from "./places.ts";
import { blocksOurHooks, blocksSkillsPlugins, isClaudeSetting } from "./settings.ts";

test.each([
  ["macos", "Library/Application Support/Claude/claude-code/VERSION/claude.app/Contents/MacOS/claude"],
  ["windows", "AppData/Roaming/Claude/claude-code/VERSION/claude.exe"],
  ["windows", "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude-code/VERSION/claude.exe"],
])("on %s the app's newest claude is found at %s", (name, path) => {
  const [older, newer] = ["2.1.99", "2.1.358"].map((version) => path.replace("VERSION", version));
  const home = folderWith({ [older]: "", [newer]: "" });
  expect([claudeOfApp(name, home), claudeOfApp("linux", home)]).toEqual([join(home, newer), undefined]);
});

test.each([
  [{}, false],
  [{ strictKnownMarketplaces: [] }, true],
  [{ strictKnownMarketplaces: [{ source: "github" }, { source: "skills-dir" }] }, false],
  [{ blockedMarketplaces: [{ source: "github" }] }, false],
  [{ blockedMarketplaces: [{ source: "skills-dir" }] }, true],
])("an organisation's %j blocks the skills folder: %s", (settings, isBlocked) => {
  expect(blocksSkillsPlugins(settings)).toBe(isBlocked);
});

test.each([
  [undefined, {}, false],
  [true, {}, true],
  [true, { "chief@chief-of-staff": true }, false],
])(
  "allowManagedHooksOnly %s with the plugins %j blocks our hooks: %s",
  (allowManagedHooksOnly, enabledPlugins, isBlocked) => {
    expect(blocksOurHooks({ allowManagedHooksOnly, enabledPlugins })).toBe(isBlocked);
  },
);

test("the plugin's copy in the skills folder counts as a setting, and the owner's other skills do not", () => {
  const config = folderWith({});
  vi.stubEnv("CLAUDE_CONFIG_DIR", config);
  onTestFinished(() => void vi.unstubAllEnvs());
  const paths = ["chief-of-staff-plugin/hooks/hooks.json", "theirs/SKILL.md"];
  expect(paths.map((path) => isClaudeSetting(join(config, "skills", path)))).toEqual([true, false]);
});

test("a check keeps the PATH where Windows calls it Path", () => {
  vi.stubEnv("PATH", undefined);
  vi.stubEnv("Path", "C:\\Tools");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(forSessionsCode().PATH).toBe("C:\\Tools");
});
