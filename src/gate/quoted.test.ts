import { expect, test } from "vitest";
import { quotedCommands } from "./quoted.ts";

test.each([
  ["May I `./ship --prod` now?", "./ship --prod"],
  ["Is this fine?\n```sh\nmake deploy\n```", "make deploy"],
  ['Shall I run "fly deploy"?', "fly deploy"],
  ["OK to git push origin v1.2? It is tested.", "git push origin v1.2"],
  ["我可以執行「npm publish」嗎？", "npm publish"],
])("%j quotes %j", (text, command) => expect(quotedCommands(text)).toEqual([command]));

test("prose about an act quotes no command", () => {
  expect(quotedCommands("Shall we push the release to Friday, or deploy today?")).toEqual([]);
});
