// The test notification, and what to do on each system if it does not appear.

import type { Language } from "../../team/core/records/charter.ts";
import { catalogue } from "../render/catalogue.ts";

const phrases = catalogue(
  {
    title: (project: string) => `${project}: a test`,
    body: "This is how you will hear that the team needs you.",
    states: {
      untested: "You have not yet confirmed that notifications appear on this computer.",
      sent: "A test notification was sent to this computer, and you have not yet said whether it appeared.",
      seen: "Notifications appear on this computer: you saw the test.",
      missed: "The test notification did not appear.",
    },
    failed: (why: string) => `The test notification could not be shown: ${why}`,
    fixes: {
      macos: [
        "Open System Settings > Notifications > Script Editor, and turn on Allow Notifications.",
        'If Script Editor is not listed, open that app, run `display notification "test"` in it once, and allow it.',
        "Turn off Do Not Disturb, or any other Focus.",
      ],
      windows: [
        "Open Settings > System > Notifications. Turn on Notifications, and also Windows PowerShell in the list of apps.",
        "Turn off Do not disturb (in Windows 10, Focus assist).",
      ],
      linux: [
        "Turn off Do Not Disturb in your desktop's notification settings.",
        "Install `notify-send` if it is missing (on Debian and Ubuntu: libnotify-bin). It needs a desktop, so it shows nothing over SSH or in a container.",
      ],
    },
    orPhone: "Alerts can also go to your phone: see Settings on the desk, or run `chief phone on`.",
    inTerminal: {
      test: "`chief alerts test` sends a test.",
      answer: "Run `chief alerts seen` if it did, or `chief alerts missed` for the fix.",
      again: "Then try again with `chief alerts test`.",
    },
    // A plain yes would answer a question of the round, or take setup's offer to start the team.
    inChat: {
      answer: 'A test notification was sent to this computer. Say "I saw it", or "nothing appeared" for the fix.',
      tellChief: "A test notification was sent to this computer. Tell the chief of staff whether you saw it.",
      again: 'Then say "test the notification again".',
      notStarted: 'The team is not running yet. Say "start the team" when you are ready.',
    },
  },
  {
    title: (project) => `${project}：測試`,
    body: "團隊需要你的時候，就會這樣通知你。",
    states: {
      untested: "你還沒確認這台電腦會不會顯示通知。",
      sent: "已送出測試通知到這台電腦，你還沒說有沒有看到。",
      seen: "這台電腦會顯示通知：你看到了測試通知。",
      missed: "測試通知沒有出現。",
    },
    failed: (why) => `無法顯示測試通知：${why}`,
    fixes: {
      macos: [
        "打開「系統設定」>「通知」>「工序指令編寫程式」（Script Editor），開啟「允許通知」。",
        '如果清單裡沒有它，請打開這個程式，在裡面執行一次 `display notification "test"`，並允許通知。',
        "關閉「勿擾模式」或其他專注模式。",
      ],
      windows: [
        "打開「設定」>「系統」>「通知」，開啟「通知」，並在應用程式清單中開啟 Windows PowerShell。",
        "關閉「請勿打擾」（Windows 10 是「專注輔助」）。",
      ],
      linux: [
        "在桌面的通知設定中關閉「請勿打擾」。",
        "如果沒有 `notify-send`，請安裝它（Debian 與 Ubuntu 是 libnotify-bin）。它需要桌面環境，透過 SSH 或在容器裡不會顯示。",
      ],
    },
    orPhone: "通知也可以送到手機：請到工作台的設定，或執行 `chief phone on`。",
    inTerminal: {
      test: "`chief alerts test` 可以送出測試。",
      answer: "有看到請執行 `chief alerts seen`；沒看到請執行 `chief alerts missed`，會告訴你怎麼修正。",
      again: "之後用 `chief alerts test` 再試一次。",
    },
    inChat: {
      answer: "已送出一則測試通知到這台電腦。有看到請說「看到了」；沒看到請說「沒看到」，會告訴你怎麼修正。",
      tellChief: "已送出一則測試通知到這台電腦。請告訴幕僚長你有沒有看到。",
      again: "之後說一聲「再測試一次通知」。",
      notStarted: "團隊還沒啟動。準備好就說一聲「啟動團隊」。",
    },
  },
);

export const alertTestWords = (language: Language) => phrases[language];
