import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { catalogue } from "../render/catalogue.ts";

/** What was found, and for anything amiss, what to do. */
export type Advice = readonly [detail: string, fix: string];

const advice = (detail: string, fix: string): Advice => [detail, fix];

export const doctoring = catalogue(
  {
    checks: {
      node: "Node",
      installation: "Installed copy",
      pluginNode: "Plugin's Node",
      claude: "Claude Code",
      settings: "Settings",
      plugin: "Plugin",
      hooks: "Hooks",
      inbox: "Inbox",
      serverCache: "Plugin's server",
      state: "State folder",
      git: "Git",
      charter: "Charter",
      database: "Database",
      service: "Service",
      member: "Member",
      team: "Team",
      notifications: "Notifications",
      desk: "Desk",
      phone: "Phone",
      roundTrip: "Round trip",
    },
    states: { ok: "ok", warning: "warning", broken: "BROKEN", skipped: "skipped" },
    fix: "Fix:",
    summary: (broken: number, warnings: number) =>
      broken > 0
        ? `Broken: ${broken}. Begin with the first, since it may cause the others.`
        : `Nothing is broken.${warnings > 0 ? ` Warnings: ${warnings}.` : ""}`,
    unchecked: (why: string) => advice(`It could not be checked: ${why}`, "Put that right and run this again."),
    needs: (check: string) => `Not checked, because it depends on: ${check}.`,
    noTeam: "There is no team in this folder. `chief init` sets one up.",

    oldNode: (version: string, least: string) => advice(`${version} is too old.`, `Install Node ${least} or later.`),
    notInstalled: (command: string) => advice("It is not installed.", `Run \`${command}\`.`),
    damaged: (path: string, command: string) => advice(`${path} is missing or has changed.`, `Run \`${command}\`.`),
    outdated: (version: string, command: string) =>
      advice(`The sessions use an earlier build (${version}) than this command.`, `Run \`${command}\`.`),
    nodeGone: (path: string, command: string) =>
      advice(
        `The plugin starts ${path}, which does not run or is too old.`,
        `Run \`${command}\`, then reopen your sessions.`,
      ),
    noClaude: advice(
      "There is no `claude` command on your PATH, and none was found in the desktop app. So no member can be started in the background.",
      "Open a chat in the app's Code tab once, or install Claude Code's command line.",
    ),
    claudeFails: (why: string) => advice(`\`claude --version\` failed: ${why}`, "Install Claude Code again."),
    claudeTested: (version: string) => `${version}, the version that we tested.`,
    claudeNewer: (version: string, tested: string) =>
      advice(
        `${version} is newer than ${tested}, which we tested. We rely on files that it may have changed.`,
        `If the round trip below works, carry on. If not, upgrade chief-of-staff, or run \`claude install ${tested}\`.`,
      ),
    claudeOlder: (version: string, tested: string) =>
      advice(`${version} is older than ${tested}, which we tested.`, "Run `claude update`."),
    settingsFine: "Claude Code's settings files are valid.",
    malformed: (file: string) => advice(`${file} is not valid JSON, so none of it applies.`, "Correct the file."),
    pluginOn: (file: string) => `Switched on in ${file}.`,
    pluginInSkills: (folder: string) => `Every project loads it from ${folder}.`,
    skillsBlocked: (file: string) =>
      advice(
        `${file} does not allow plugins in the skills folder.`,
        'Ask your administrator to allow the plugin source "skills-dir".',
      ),
    notInWorktrees: advice("It does not reach this repository's other worktrees.", "Run `chief init`."),
    pluginOff: (file: string, plugin: string) =>
      advice(`It is switched off in ${file}.`, `Set "${plugin}" to true under enabledPlugins there.`),
    marketplaceElsewhere: (command: string) =>
      advice("Claude Code does not know the folder that the plugin is in.", `Run \`${command}\`.`),
    hooksOn: "They are allowed.",
    hooksOff: (file: string) =>
      advice(`${file} switches all hooks off, so no command is gated.`, "Remove disableAllHooks from it."),
    managedHooksOnly: (file: string, plugin: string) =>
      advice(
        `${file} allows only your organisation's own hooks, so no command is gated.`,
        `Ask your administrator to remove allowManagedHooksOnly, or to switch on "${plugin}" in that file.`,
      ),
    inboxOpen: "Sessions accept mail.",
    inboxShut: (file: string, value: string) =>
      advice(`${file} tells sessions to ${value} mail.`, "Remove crossSessionInbound from it."),
    notBanned: "Claude Code has no recent failure of it on record.",
    banned: (time: string, file: string) =>
      advice(
        `It failed to start, and no new session will start it before ${time}.`,
        `Wait until then, or delete ${file}. Then reopen your sessions.`,
      ),
    free: (folder: string, megabytes: number) => `${folder}, with ${megabytes} MB free.`,
    full: (folder: string, megabytes: number) =>
      advice(`${folder} has only ${megabytes} MB free.`, "Free some space on that disk."),
    unwritable: (folder: string) =>
      advice(`${folder} is no folder that you can write to.`, "Make it one, or set XDG_STATE_HOME to another."),
    notMoved: (folder: string) =>
      advice(
        `The team is still in ${folder}, where the desktop app and a terminal may see different files.`,
        "Close your chats. Then run `chief service stop` and `chief service start`, which moves it.",
      ),
    secondTeam: (folder: string) =>
      advice(
        `${folder} holds an older team for this project, which is not in use.`,
        "Delete it if you do not need its history.",
      ),
    exposed: (folder: string) => advice(`Other users can look into ${folder}.`, `Run \`chmod 700 ${folder}\`.`),
    noGit: advice("There is no `git` command on your PATH, so no commit can be verified.", "Install git."),
    gitRefuses: (why: string) =>
      advice(`git cannot read this project: ${why}`, "Put that right, so that `git status` works here."),
    noAuthor: advice(
      "git does not know who you are, so the status page cannot be committed.",
      "Set user.name and user.email with `git config --global`.",
    ),
    charterFine: `${CHARTER_FILE} can be read.`,
    charterBroken: (why: string) => advice(why, "Correct the file. With a team, `chief charter restore` puts it back."),
    charterMissing: advice(
      `${CHARTER_FILE} is missing. The team carries on without it.`,
      "Run `chief charter restore`.",
    ),
    charterAlone: advice(`There is a ${CHARTER_FILE}, but no team for it on this computer.`, "Run `chief init`."),
    databaseNewer: (path: string) => advice(`${path} was written by a later version.`, "Upgrade chief-of-staff."),
    databaseDamaged: (path: string, why: string) =>
      advice(
        `${path} is damaged: ${why}`,
        "Run `chief service stop`, and move it away with its -wal and -shm files, if it has any. Then put a copy in its place " +
          "and run `chief service start`, or run `chief init` to begin again from the charter.",
      ),
    answers: (pid: number) => `It answers, as process ${pid}.`,
    stopped: advice("You have stopped it, so no mail moves.", "Run `chief service start`."),
    silent: (why: string, log: string) =>
      advice(
        `It does not answer: ${why}`,
        `See ${log}, and put right what it says. \`chief service start\` tries again.`,
      ),
    linked: (member: string) => `${member} is linked.`,
    away: (member: string) => `${member} has no session running.`,
    unlinked: (member: string) => `${member} is running without its link, so it has none of the team's tools.`,
    relink: {
      terminal: "Type /reload-plugins in its window.",
      background: "Attach to it and type /reload-plugins.",
      desktop: "Close its chat and open it again.",
    },
    noProblems: "The status page lists no problem.",
    problems: (count: number, first: string) =>
      advice(
        `Problems on the status page: ${count}. The first: ${first}`,
        "`chief status` says what to do about each.",
      ),
    notifier: (path: string) => `They go through ${path}. None was sent now.`,
    noNotifier: (program: string) =>
      advice(
        `There is no \`${program}\` command on your PATH.`,
        "Install it (on Debian and Ubuntu: libnotify-bin), or use `chief phone on`.",
      ),
    lastFailed: (text: string) =>
      advice(text, "Let this program show notifications in your system's settings, or use `chief phone on`."),
    deskOn: (address: string) => `At ${address}. \`chief desk\` signs you in.`,
    deskOff: "It is off. `chief charter set desk yes` turns it on.",
    deskProblem: (problem: string) => advice(problem, "Put that right, then check with `chief desk status`."),
    phoneOn: "It is on. `chief phone test` sends it a question.",
    phoneOff: "It is off. `chief phone on` sets it up.",
    phoneProblem: (problem: string) => advice(problem, "Put that right, then check with `chief phone test`."),
    roundTrip: (seconds: string) =>
      `In a throwaway project, your Claude Code read a message, asked a question, got the answer and was stopped from pushing (scripted model, ${seconds} s).`,
    noShell: advice(
      "Mail, a question, its answer and the gate work. But your Claude Code found no shell, so members can run no commands.",
      "Install Git for Windows, or name its bash.exe in CLAUDE_CODE_GIT_BASH_PATH.",
    ),
    legs: {
      setup: "setting up a team",
      link: "linking a session",
      mail: "delivering your words",
      question: "taking a question",
      gate: "stopping a push",
      answer: "delivering an answer",
      receipt: "reading the transcript",
    },
    tripFailed: (leg: string, why: string, tested: string) =>
      advice(
        `In a throwaway project, it failed at ${leg}: ${why}`,
        `Fix what is broken above. Failing that, upgrade chief-of-staff, or run \`claude install ${tested}\`.`,
      ),
    managedModel: (file: string) => `Not tried, because ${file} would send it to a real model.`,
  },
  {
    checks: {
      node: "Node",
      installation: "已安裝的程式",
      pluginNode: "外掛用的 Node",
      claude: "Claude Code",
      settings: "設定檔",
      plugin: "外掛",
      hooks: "掛鉤",
      inbox: "收件匣",
      serverCache: "外掛的伺服器",
      state: "狀態資料夾",
      git: "Git",
      charter: "章程",
      database: "資料庫",
      service: "服務",
      member: "成員",
      team: "團隊",
      notifications: "桌面通知",
      desk: "工作台",
      phone: "手機",
      roundTrip: "來回測試",
    },
    states: { ok: "正常", warning: "注意", broken: "故障", skipped: "略過" },
    fix: "修正：",
    summary: (broken, warnings) =>
      broken > 0
        ? `有 ${broken} 項故障。請從第一項開始處理，其餘可能是它造成的。`
        : `沒有故障。${warnings > 0 ? `有 ${warnings} 項需要注意。` : ""}`,
    unchecked: (why) => [`無法檢查：${why}`, "請排除問題後再執行一次。"],
    needs: (check) => `未檢查，因為它需要：${check}。`,
    noTeam: "這個資料夾還沒有團隊。`chief init` 可以成立一個。",

    oldNode: (version, least) => [`${version} 太舊。`, `請安裝 Node ${least} 或更新的版本。`],
    notInstalled: (command) => ["尚未安裝。", `請執行 \`${command}\`。`],
    damaged: (path, command) => [`${path} 不見了或被改過。`, `請執行 \`${command}\`。`],
    outdated: (version, command) => [`工作階段使用的版本（${version}）比這個指令舊。`, `請執行 \`${command}\`。`],
    nodeGone: (path, command) => [
      `外掛要啟動 ${path}，但它無法執行或太舊。`,
      `請執行 \`${command}\`，再重新開啟工作階段。`,
    ],
    noClaude: [
      "PATH 上找不到 `claude` 指令，桌面應用程式裡也沒有，所以無法在背景啟動成員。",
      "請在應用程式的 Code 分頁開一次對話，或安裝 Claude Code 的命令列工具。",
    ],
    claudeFails: (why) => [`\`claude --version\` 失敗：${why}`, "請重新安裝 Claude Code。"],
    claudeTested: (version) => `${version}，正是我們測試過的版本。`,
    claudeNewer: (version, tested) => [
      `${version} 比我們測試過的 ${tested} 新，我們依賴的檔案可能已經改變。`,
      `下方的來回測試正常就可以繼續使用；否則請升級 chief-of-staff，或執行 \`claude install ${tested}\`。`,
    ],
    claudeOlder: (version, tested) => [`${version} 比我們測試過的 ${tested} 舊。`, "請執行 `claude update`。"],
    settingsFine: "Claude Code 的設定檔都有效。",
    malformed: (file) => [`${file} 不是有效的 JSON，所以整份都不會生效。`, "請修正這個檔案。"],
    pluginOn: (file) => `已在 ${file} 啟用。`,
    pluginInSkills: (folder) => `每個專案都會從 ${folder} 載入它。`,
    skillsBlocked: (file) => [`${file} 不允許技能資料夾裡的外掛。`, '請管理員允許外掛來源 "skills-dir"。'],
    notInWorktrees: ["它在這個儲存庫的其他工作樹中不會生效。", "請執行 `chief init`。"],
    pluginOff: (file, plugin) => [`它在 ${file} 被停用了。`, `請把其中 enabledPlugins 的 "${plugin}" 改為 true。`],
    marketplaceElsewhere: (command) => ["Claude Code 不知道外掛所在的資料夾。", `請執行 \`${command}\`。`],
    hooksOn: "可以使用。",
    hooksOff: (file) => [`${file} 關閉了所有掛鉤，所以指令不會被把關。`, "請從中移除 disableAllHooks。"],
    managedHooksOnly: (file, plugin) => [
      `${file} 只允許組織自己的掛鉤，所以指令不會被把關。`,
      `請管理員移除 allowManagedHooksOnly，或在那個檔案裡啟用 "${plugin}"。`,
    ],
    inboxOpen: "工作階段會接收訊息。",
    inboxShut: (file, value) => [
      `${file} 要求工作階段${value === "hold" ? "扣住" : "拒收"}訊息。`,
      "請從中移除 crossSessionInbound。",
    ],
    notBanned: "Claude Code 沒有它最近啟動失敗的紀錄。",
    banned: (time, file) => [
      `它曾啟動失敗，${time} 之前新的工作階段都不會啟動它。`,
      `請等到那時，或刪除 ${file}，再重新開啟工作階段。`,
    ],
    free: (folder, megabytes) => `${folder}，可用空間 ${megabytes} MB。`,
    full: (folder, megabytes) => [`${folder} 只剩 ${megabytes} MB。`, "請清出一些磁碟空間。"],
    unwritable: (folder) => [`${folder} 不是你可以寫入的資料夾。`, "請修正它，或用 XDG_STATE_HOME 指定別的資料夾。"],
    notMoved: (folder) => [
      `團隊還放在 ${folder}，桌面應用程式和終端機在那裡看到的檔案可能不同。`,
      "請關閉所有對話，再執行 `chief service stop` 與 `chief service start`，它就會搬過去。",
    ],
    secondTeam: (folder) => [
      `${folder} 有這個專案較舊的另一個團隊，目前沒有在使用。`,
      "如果不需要它的紀錄，請刪除它。",
    ],
    exposed: (folder) => [`其他使用者看得到 ${folder} 的內容。`, `請執行 \`chmod 700 ${folder}\`。`],
    noGit: ["PATH 上找不到 `git` 指令，所以無法驗證提交。", "請安裝 git。"],
    gitRefuses: (why) => [`git 無法讀取這個專案：${why}`, "請排除問題，讓 `git status` 能在這裡執行。"],
    noAuthor: ["git 不知道你是誰，所以無法提交狀態頁。", "請用 `git config --global` 設定 user.name 與 user.email。"],
    charterFine: `${CHARTER_FILE} 可以讀取。`,
    charterBroken: (why) => [why, "請修正檔案。已有團隊時，`chief charter restore` 可以還原它。"],
    charterMissing: [`${CHARTER_FILE} 不見了，團隊仍照常運作。`, "請執行 `chief charter restore`。"],
    charterAlone: [`有 ${CHARTER_FILE}，但這台電腦上還沒有對應的團隊。`, "請執行 `chief init`。"],
    databaseNewer: (path) => [`${path} 是較新的版本寫入的。`, "請升級 chief-of-staff。"],
    databaseDamaged: (path, why) => [
      `${path} 已損毀：${why}`,
      "請執行 `chief service stop`，把它連同 -wal 和 -shm 檔（如果有）一起移走。" +
        "接著換上備份並執行 `chief service start`；或執行 `chief init` 依章程重新開始。",
    ],
    answers: (pid) => `有回應，程序編號 ${pid}。`,
    stopped: ["你已停止服務，所以訊息不會傳遞。", "請執行 `chief service start`。"],
    silent: (why, log) => [`沒有回應：${why}`, `請查看 ${log} 並排除問題，再用 \`chief service start\` 重試。`],
    linked: (member) => `${member} 已連結。`,
    away: (member) => `${member} 沒有執行中的工作階段。`,
    unlinked: (member) => `${member} 正在執行但沒有連結，所以沒有團隊工具。`,
    relink: {
      terminal: "請在它的視窗輸入 /reload-plugins。",
      background: "請連上它並輸入 /reload-plugins。",
      desktop: "請關閉它的對話再重新開啟。",
    },
    noProblems: "狀態頁沒有列出任何問題。",
    problems: (count, first) => [
      `狀態頁列出 ${count} 個問題。第一個：${first}`,
      "`chief status` 會說明每一項該怎麼處理。",
    ],
    notifier: (path) => `透過 ${path} 顯示。這次沒有實際送出。`,
    noNotifier: (program) => [
      `PATH 上找不到 \`${program}\` 指令。`,
      "請安裝它（Debian 與 Ubuntu 是 libnotify-bin），或改用 `chief phone on`。",
    ],
    lastFailed: (text) => [text, "請在系統設定中允許這個程式顯示通知，或改用 `chief phone on`。"],
    deskOn: (address) => `位於 ${address}。\`chief desk\` 會替你登入。`,
    deskOff: "已關閉。`chief charter set desk yes` 可以開啟。",
    deskProblem: (problem) => [problem, "請排除問題，再用 `chief desk status` 確認。"],
    phoneOn: "已開啟。`chief phone test` 會送出一個測試問題。",
    phoneOff: "已關閉。`chief phone on` 可以設定。",
    phoneProblem: (problem) => [problem, "請排除問題，再用 `chief phone test` 確認。"],
    roundTrip: (seconds) =>
      `在用完即丟的專案裡，你的 Claude Code 讀到了訊息、提出問題、收到回答，推送也被攔下（腳本模型，${seconds} 秒）。`,
    noShell: [
      "訊息、提問、回答與把關都正常。但你的 Claude Code 找不到任何 shell，所以成員無法執行指令。",
      "請安裝 Git for Windows，或在 CLAUDE_CODE_GIT_BASH_PATH 指定它的 bash.exe。",
    ],
    legs: {
      setup: "成立團隊",
      link: "連結工作階段",
      mail: "傳送你的原話",
      question: "接收問題",
      gate: "攔下推送",
      answer: "傳送回答",
      receipt: "讀取對話紀錄",
    },
    tripFailed: (leg, why, tested) => [
      `在用完即丟的專案裡，${leg}時失敗：${why}`,
      `請先修正上方的故障。仍然不行的話，請升級 chief-of-staff，或執行 \`claude install ${tested}\`。`,
    ],
    managedModel: (file) => `未測試，因為 ${file} 會讓它連到真正的模型。`,
  },
);
