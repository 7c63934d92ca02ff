import type { Language } from "../../team/core/records/charter.ts";
import { catalogue } from "../render/catalogue.ts";

/** What the demo tells its user. */
export const narration = catalogue(
  {
    intro:
      "This is a demo. The Claude Code sessions, the git repository and the service are real. The model is not: a script on this computer plays it, so no account is used and nothing leaves this computer. Ctrl-C ends it and removes everything.",
    starting: "Starting four sessions in a throwaway project…",
    noClaude:
      "The demo runs the real Claude Code, and there is no `claude` command on your PATH. Install Claude Code's command line (it needs no account for this) and run this again.",
    noGit: "The demo needs git, and there is no `git` command on your PATH. Install it and run this again.",
    managedModel: (file: string) => `The demo did not start, because ${file} would send its sessions to a real model.`,
    failed: (why: string) =>
      `The demo could not go on, and has removed what it made. \`chief doctor\` may say why. ${why}`,
    project: (folder: string) => `The project: ${folder}`,
    desk: (url: string) => `The desk (this link signs one browser in): ${url}`,
    deskOpen: "The desk is open in your browser.",
    command: (command: string) => `Any chief command works on it, for example: ${command}`,
    typed: "To begin, the demo types this for you in the chief's chat:",
    askedBy: (member: string, recommended: string) => `Asked by ${member}, who recommends: ${recommended}`,
    answerHere: (number: number) =>
      `Answer on the desk, or type here: "${number} yes", or "${number} no, …" with what you want instead.`,
    answerThere: (command: string) => `Answer on the desk, or with: ${command}`,
    nothingOpen: "Nothing needs you. Ctrl-C ends the demo.",
    which: (numbers: string) => `Begin with the question's number: ${numbers}.`,
    captions: {
      claim:
        'The builder said "done", but the service ran the tests itself. The claim goes back, and never reaches you as done.',
      handOff: "A finished job goes to review by itself, and the next one waits until it has landed.",
      limit: "The reviewer has hit a usage limit, here one of a few seconds. The service will wake it afterwards.",
      gate: 'The builder tried to push. That is outward, so it was stopped until you say so. With "always if reviewed" you are not asked again.',
    },
    waits: "The team now waits for you:",
    recap: "Back from your week, you would run `chief recap`:",
    end: "That is the whole story. You can still steer: type 1 and another colour here, or use Change answer on the desk. Ctrl-C ends the demo.",
    cleared: "The demo has ended, and its sessions and files are gone.",
  },
  {
    intro:
      "這是示範。Claude Code 工作階段、git 儲存庫與服務都是真的，只有模型不是：它由這台電腦上的腳本扮演，所以不需要帳號，也不會有資料離開這台電腦。按 Ctrl-C 會結束並清除一切。",
    starting: "正在用完即丟的專案裡啟動四個工作階段…",
    noClaude:
      "示範會執行真正的 Claude Code，但 PATH 上找不到 `claude` 指令。請安裝它的命令列工具（示範不需要帳號）後再執行一次。",
    noGit: "示範需要 git，但 PATH 上找不到 `git` 指令。請安裝後再執行一次。",
    managedModel: (file) => `示範沒有開始，因為 ${file} 會讓工作階段連到真正的模型。`,
    failed: (why) => `示範無法繼續，已清除它建立的東西。\`chief doctor\` 也許能找出原因。${why}`,
    project: (folder) => `專案：${folder}`,
    desk: (url) => `工作台（這個連結可以讓一個瀏覽器登入）：${url}`,
    deskOpen: "工作台已在瀏覽器中開啟。",
    command: (command) => `任何 chief 指令都能用在它上面，例如：${command}`,
    typed: "首先，示範替你在幕僚長的對話中輸入：",
    askedBy: (member, recommended) => `${member} 提問，建議：${recommended}`,
    answerHere: (number) => `請在工作台回答，或在這裡輸入「${number} 是」，或「${number} 否，…」並說明你想要的做法。`,
    answerThere: (command) => `請在工作台回答，或執行：${command}`,
    nothingOpen: "沒有什麼需要你處理的。按 Ctrl-C 結束示範。",
    which: (numbers) => `請以題號開頭：${numbers}。`,
    captions: {
      claim: "builder 說「完成了」，但服務自己跑了測試。這個回報被退回，不會以「完成」的名義送到你面前。",
      handOff: "完成的任務會自動送去審查，下一項會等它落定才開始。",
      limit: "reviewer 達到用量上限（這裡只有幾秒）。之後服務會喚醒它。",
      gate: "builder 想要推送。這是對外的動作，所以先被攔下，等你同意。回答「審查通過就一律同意」，之後就不會再問。",
    },
    waits: "團隊現在在等你：",
    recap: "一星期後回來，你會執行 `chief recap`：",
    end: "故事到此結束。你還能繼續指揮：在這裡輸入 1 加上別的顏色，或在工作台按「更改回答」。按 Ctrl-C 結束示範。",
    cleared: "示範已結束，它的工作階段與檔案都已清除。",
  },
);

/** What the scripted model says for each member. */
export const demoLines = catalogue(
  {
    label: "[scripted]",
    jobs: {
      builder: "writes the code (played by a script)",
      reviewer: "reviews it (played by a script)",
      designer: "styles the shop (played by a script)",
    },
    summary: "This is a demo. The sessions are real Claude Code, but a script plays the model.",
    brief: {
      away: "I'm off for a week. Spend at most $20 a day.",
      builder: "Builder, each reviewed and then pushed:\n1. make shipping free from $50\n2. say so in the README",
      designer: "Designer: give the Buy button a colour.",
    },
    relayed: "Two jobs for builder, and designer has its part, all word for word. The team stops for the day at $20.",
    noted: "Noted.",
    onlyScript: "Your words arrived whole. I am only a script, so I cannot act on these.",
    claim: "Shipping is free from $50. All tests pass.",
    claimed: "Done!",
    fixed: "Shipping is free from $50, now also at exactly $50.",
    handedOver: "I had not run the tests. It is fixed, and with the reviewer.",
    documented: "The README tells of free shipping.",
    review: "I have read the change and run it. It is right.",
    reviewed: "Passed.",
    notPushed: "The push has not gone through. It needs your approval.",
    pushed: "Pushed.",
    keptLocal: "Understood. The work stays local, and the remote repository is untouched.",
    question: "Which colour should the Buy button be?",
    askAgain: (colour: string) =>
      `Not ${colour}, then. Which colour instead? I know the common names, and codes such as #ff8800.`,
    blocks: "the Buy button",
    asked: "I have asked you which colour to use.",
    painted: (colour: string) => `The Buy button is ${colour} now.`,
    colours: {
      green: "green",
      blue: "blue",
      orange: "orange",
      red: "red",
      purple: "purple",
      yellow: "yellow",
      pink: "pink",
      brown: "brown",
      black: "black",
      white: "white",
      grey: "grey",
    },
  },
  {
    label: "［腳本］",
    jobs: {
      builder: "撰寫程式（由腳本扮演）",
      reviewer: "審查程式（由腳本扮演）",
      designer: "設計商店外觀（由腳本扮演）",
    },
    summary: "這是示範。工作階段是真正的 Claude Code，但模型由腳本扮演。",
    brief: {
      away: "我要離開一星期。每天最多花 20 美元。",
      builder: "builder，每一項審查通過後推送：\n1. 滿 50 元免運費\n2. 在 README 說明這件事",
      designer: "designer：替「購買」按鈕配個顏色。",
    },
    relayed: "已照你的原話，給 builder 兩項任務，也轉告了 designer。團隊每天用到 $20 就會停下。",
    noted: "知道了。",
    onlyScript: "你的話已完整收到。但我只是腳本，沒辦法照做。",
    claim: "滿 50 元免運費，測試全部通過。",
    claimed: "完成了！",
    fixed: "滿 50 元免運費，剛好 50 元也算。",
    handedOver: "我先前沒有跑測試。現在已修正，並交給 reviewer。",
    documented: "README 已說明免運費。",
    review: "我讀過也執行過這項變更，沒有問題。",
    reviewed: "審查通過。",
    notPushed: "還沒有推送，需要你的核准。",
    pushed: "已推送。",
    keptLocal: "了解。工作留在本機，遠端儲存庫維持原樣。",
    question: "「購買」按鈕要用什麼顏色？",
    askAgain: (colour) => `不用${colour}的話，要改用什麼顏色？常見的顏色名稱和 #ff8800 這類色碼我都認得。`,
    blocks: "「購買」按鈕",
    asked: "我已經問你要用什麼顏色。",
    painted: (colour) => `「購買」按鈕現在是${colour}。`,
    colours: {
      green: "綠色",
      blue: "藍色",
      orange: "橘色",
      red: "紅色",
      purple: "紫色",
      yellow: "黃色",
      pink: "粉紅色",
      brown: "棕色",
      black: "黑色",
      white: "白色",
      grey: "灰色",
    },
  },
);

/** What the demo types for its user. */
export const demoBrief = (language: Language): string => Object.values(demoLines[language].brief).join("\n");
