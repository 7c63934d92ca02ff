import { catalogue } from "../render/catalogue.ts";

export const uninstalling = catalogue(
  {
    did: {
      settings: "The plugin was taken out of:",
      removed: "Removed:",
      kept: "Your records are kept. `chief init` takes them up again, and `chief uninstall --purge` deletes them:",
      next: "If you installed the `chief` command, remove it with `npm uninstall --global chief-of-staff`.",
    },
    would: {
      settings: "The plugin would be taken out of:",
      removed: "This would be removed:",
      kept: "Your records would be kept:",
      next: "This was a dry run, and nothing was changed.",
    },
    nothing: "Nothing of chief-of-staff is installed.",
    left: (sessions: number) =>
      `Claude Code is still running (sessions: ${sessions}). They carry on, with no team and no gate. One in the background ends by itself after an hour's rest. For their hooks, two empty files stay in each of these folders. Once the sessions have ended, run this again to remove them:`,
    toDelete: "This deletes the records of every team on this computer, for good:",
    sure: "Type yes to delete them:",
    needsYes:
      "--purge deletes the records of every team on this computer, and there is no terminal to confirm that in. See the list with --dry-run, then add --yes.",
    cancelled: "That was not a yes, so nothing was changed.",
    malformed: (file: string) =>
      `${file} is not valid JSON, so Claude Code cannot take the plugin out of it. Nothing was changed. Correct the file and run this again.`,
    noClaude:
      "The plugin could not be removed, because there is no `claude` command on your PATH. Nothing was removed. Install Claude Code's command line and run this again.",
    failed: (why: string) =>
      `The plugin could not be removed everywhere, so its files stay. Put this right and run the command again. Claude Code said: ${why}`,
    stillRunning: (root: string) =>
      `The service of ${root} did not stop, so the installed copy stays. \`chief service status\` there names its process. End that and run this again.`,
    forSessions: "The owner has uninstalled chief-of-staff. Carry on without the team's tools.",
  },
  {
    did: {
      settings: "已從這些設定檔移除外掛：",
      removed: "已移除：",
      kept: "你的紀錄都還在。`chief init` 會接著使用，`chief uninstall --purge` 則會刪除它們：",
      next: "如果你安裝過 `chief` 指令，請用 `npm uninstall --global chief-of-staff` 移除。",
    },
    would: {
      settings: "將從這些設定檔移除外掛：",
      removed: "將會移除：",
      kept: "將會保留你的紀錄：",
      next: "這只是試跑，沒有任何變更。",
    },
    nothing: "沒有安裝任何 chief-of-staff 的東西。",
    left: (sessions) =>
      `Claude Code 還有 ${sessions} 個工作階段在執行。它們可以繼續，但不再有團隊，指令也不再被把關。在背景的會在閒置一小時後自己結束。為了它們的掛鉤，下列每個資料夾會留下兩個空檔案。等它們都結束後，再執行一次即可移除：`,
    toDelete: "這會永久刪除這台電腦上所有團隊的紀錄：",
    sure: "確定要刪除請輸入「是」：",
    needsYes:
      "--purge 會刪除這台電腦上所有團隊的紀錄，但目前沒有終端機可以確認。請先用 --dry-run 查看清單，再加上 --yes。",
    cancelled: "你沒有回答「是」，所以沒有任何變更。",
    malformed: (file) =>
      `${file} 不是有效的 JSON，Claude Code 無法從中移除外掛。沒有任何變更。請修正檔案後再執行一次。`,
    noClaude:
      "無法移除外掛：PATH 上找不到 `claude` 指令。沒有移除任何東西。請安裝 Claude Code 的命令列工具後再執行一次。",
    failed: (why) => `外掛未能全部移除，所以檔案先保留。請排除問題後再執行一次。Claude Code 的訊息：${why}`,
    stillRunning: (root) =>
      `${root} 的服務沒有停止，所以已安裝的程式先保留。在該處執行 \`chief service status\` 可以看到程序編號，請結束它後再執行一次。`,
    forSessions: "所有者已解除安裝 chief-of-staff。請不用團隊工具繼續工作。",
  },
);
