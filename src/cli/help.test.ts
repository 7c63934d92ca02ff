import { Command } from "commander";
import { expect, test } from "vitest";
import { about } from "./terminal.ts";

test("every command has help with an example", () => {
  let said = "";
  const program = new Command("chief").helpCommand(false).configureOutput({ writeOut: (text) => (said = said + text) });
  const modules = Object.values(import.meta.glob(["./commands/*.ts", "!**/*.test.ts"], { eager: true }));
  for (const [name, add] of modules.flatMap(Object.entries)) if (/^add[A-Z]/.test(name)) add(program);

  const commands = program.createHelp().visibleCommands(program);
  expect(commands.length).toBeGreaterThanOrEqual(modules.length);
  for (const command of commands) {
    said = "";
    command.outputHelp();
    expect(said).toContain(`${about.example}\n  chief ${command.name()}`);
  }
});
