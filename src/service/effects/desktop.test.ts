import { expect, test } from "vitest";
import { desktopCommand } from "./desktop.ts";

const notice = { title: '-e "; do shell script "x', body: "$(x) '; Remove-Item 中文", isUrgent: false };

test.each(["darwin", "linux"])("on %s a notification's text is arguments after `--`", (platform) => {
  expect(desktopCommand(platform, notice).args.slice(-3)).toEqual(["--", notice.title, notice.body]);
});

test("on Windows it is in the environment, and not in the script", () => {
  const { args, env } = desktopCommand("win32", notice);
  expect(Object.values(env)).toEqual([notice.title, notice.body]);
  expect(args.join()).not.toContain("Remove-Item");
});
