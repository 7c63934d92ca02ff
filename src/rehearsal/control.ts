// The command line of the control script. It is parsed here, in the rehearsal's own process.
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { messageOf } from "../project/files.ts";
import { showChat } from "./chat.ts";
import { showFigures } from "./figures.ts";
import { memberNamed, modelCommands } from "./model-commands.ts";
import { ownerCommands } from "./owner-commands.ts";
import { type Call, ENDED, type Outcome } from "./protocol.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { REPLY_SYNTAX } from "./reply.ts";
import { showExchanges } from "./show.ts";

export type Control = (call: Call, signal: AbortSignal) => Promise<Outcome>;

/** Within the two minutes that a program's shell commonly allows one command. */
const WAIT_SECONDS = 100;

function seconds(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

type Flags = { wait: number; tools?: true; rest?: true; json?: true };

/** `end` resolves when the rehearsal has been cleared away. */
export function makeControl(rehearsal: Rehearsal, end: () => Promise<void>): Control {
  const model = modelCommands(rehearsal);
  const owner = ownerCommands(rehearsal);

  function commandLine({ input }: Call, signal: AbortSignal, outcome: Outcome): Command {
    const print = (text: string) => {
      outcome.output += text;
    };
    const program = new Command("rehearsal")
      .exitOverride()
      .enablePositionalOptions()
      .configureOutput({ writeOut: print, writeErr: print })
      .addHelpText("after", `\nA member is a name or "chief". To wait, "workers" and "all" do too.\n\n${REPLY_SYNTAX}`);
    const command = (usage: string, description: string) => program.command(usage).description(description);
    const waiting = (usage: string, description: string) =>
      command(usage, description).option("--wait <seconds>", "the longest wait", seconds, WAIT_SECONDS);
    const reading = (usage: string, description: string) =>
      waiting(usage, description).option("--rest", "wait until the whole team is at rest");
    const waitOf = ({ wait }: Flags) => ({ seconds: wait, signal });

    waiting("next <members...>", "wait for a request to the model, and print what is new in it")
      .option("--tools", "print all the tools again")
      .action(async (names: string[], flags: Flags) => print(await model.next(names, waitOf(flags), flags.tools)));
    waiting("reply <member> [members...]", "send stdin as the model's reply, then wait like next").action(
      async (name: string, names: string[], flags: Flags) =>
        print(await model.reply(name, input, names, waitOf(flags))),
    );
    reading("type [words...]", "type the words, or stdin, as the owner, then wait like read").action(
      async (words: string[], flags: Flags) =>
        print(await owner.type(words.join(" ") || input, waitOf(flags), flags.rest ?? false)),
    );
    reading("read", "wait until the chief has spoken or the team rests, and print what is new").action(
      async (flags: Flags) => print(await owner.read(waitOf(flags), flags.rest ?? false)),
    );
    command("chief [args...]", "run the real command, as the owner in a terminal")
      .helpOption(false)
      .allowUnknownOption()
      .passThroughOptions()
      .action(async (args: string[]) => void Object.assign(outcome, await rehearsal.chief(args, input)));
    command("open <name>", "open a new chat of that name, as the owner would, in place of any that has it").action(
      async (name: string) => {
        await rehearsal.open(name === "chief" ? memberNamed(rehearsal, name) : name);
        print(`${name} is running.`);
      },
    );
    command("figures", "print the figures so far")
      .option("--json", "as JSON")
      .action(({ json }: Flags) => print((json ? JSON.stringify : showFigures)(rehearsal.figures())));
    command("transcript [member]", "print the whole chat, or a member's exchange with the model").action(
      (name?: string) =>
        print(
          name
            ? showExchanges(memberNamed(rehearsal, name), rehearsal.exchanges(), rehearsal.project)
            : showChat(rehearsal.chat()),
        ),
    );
    command("end", "print the figures, and clear everything away").action(async () => {
      print(showFigures(rehearsal.figures()));
      await end();
    });
    return program;
  }

  return async (call, signal) => {
    const outcome = { code: 0, output: "" };
    try {
      await commandLine(call, signal, outcome).parseAsync(call.args, { from: "user" });
      return outcome;
    } catch (error) {
      if (error instanceof CommanderError) return { ...outcome, code: error.exitCode };
      return signal.aborted ? ENDED : { code: 1, output: messageOf(error) };
    }
  };
}
