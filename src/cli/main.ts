import { Command, CommanderError } from "commander";
import { Stopped } from "../api/client.ts";
import { ownBuild } from "../project/app.ts";
import { messageOf } from "../project/files.ts";
import { findTeam } from "../project/locate.ts";
import { Refused } from "../team/core/refusal.ts";
import { describeUsageError } from "../writing/cli/usage-errors.ts";
import { hasCharter } from "./client.ts";
import { commonOf } from "./command.ts";
import { addAlerts } from "./commands/alerts.ts";
import { addAllow } from "./commands/allow.ts";
import { addAnswer } from "./commands/answer.ts";
import { addCarryOn } from "./commands/carry-on.ts";
import { addCharter } from "./commands/charter.ts";
import { addDemo } from "./commands/demo.ts";
import { addDesk } from "./commands/desk.ts";
import { addDismiss } from "./commands/dismiss.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addFreeze } from "./commands/freeze.ts";
import { addGate } from "./commands/gate.ts";
import { addInit, init } from "./commands/init.ts";
import { addInstall } from "./commands/install.ts";
import { addCost, addJob, addRecap } from "./commands/job.ts";
import { addLog } from "./commands/log.ts";
import { addPause } from "./commands/pause.ts";
import { addPeek } from "./commands/peek.ts";
import { addPhone } from "./commands/phone.ts";
import { addRead } from "./commands/read.ts";
import { addRestart } from "./commands/restart.ts";
import { addService } from "./commands/service.ts";
import { addStart } from "./commands/start.ts";
import { addStatus, showStatus } from "./commands/status.ts";
import { addTeam } from "./commands/team.ts";
import { addTell } from "./commands/tell.ts";
import { addUninstall } from "./commands/uninstall.ts";
import { about, endWithPipe, language, says, warn } from "./terminal.ts";
import { commandLine } from "./text.ts";

const FAILED = 1;
const WRONG_USAGE = 2;

const program = new Command("chief")
  .description(about.program)
  .version(ownBuild().version, "-V, --version", about.version)
  .helpOption("-h, --help", about.help)
  .helpCommand("help [command]", about.help)
  .option("-C <dir>", about.folder)
  .option("--json", about.json)
  .configureHelp({ showGlobalOptions: true, styleTitle: (title) => about.titles[title] ?? title })
  .configureOutput({ outputError: (text, write) => write(describeUsageError(text, language)) })
  .showHelpAfterError(says.seeHelp)
  .addHelpText("after", `\n${about.example}\n  chief -C ~/my-project status`)
  .exitOverride();

const commands = [
  addInit,
  addInstall,
  addStart,
  addStatus,
  addTell,
  addAnswer,
  addJob,
  addRecap,
  addCost,
  addDesk,
  addAlerts,
  addPhone,
  addPeek,
  addRead,
  addLog,
  addCarryOn,
  addFreeze,
  addPause,
  addDismiss,
  addRestart,
  addGate,
  addAllow,
  addTeam,
  addCharter,
  addService,
  addDoctor,
  addUninstall,
  addDemo,
];
for (const add of commands) add(program);

program.allowExcessArguments().action(async (_options: unknown, command: Command) => {
  const [unknown] = command.args;
  if (unknown !== undefined) command.error(says.unknownCommand(unknown));
  const common = commonOf(command);
  await (findTeam(common.folder) || hasCharter(common.folder) ? showStatus(common) : init(common, {}));
});

async function explain(error: unknown): Promise<string> {
  if (error instanceof Refused)
    return (await import("../writing/owner/refusals.ts")).describeRefusal(error.refusal, language);
  return error instanceof Stopped ? says.stopped : messageOf(error);
}

endWithPipe();

try {
  await program.parseAsync(commandLine);
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else {
    warn(await explain(error));
    process.exitCode = FAILED;
  }
}
