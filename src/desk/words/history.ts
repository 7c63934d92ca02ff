// History: all that happened, and the closed questions.

import { wordsFor } from "./language.ts";

export const historyWords = wordsFor(
  {
    search: "Search decided questions",
    found: (count: number) => (count === 0 ? "Nothing matches." : `${count} shown`),
    noneDecided: "Nothing has been decided yet.",
    everyone: "Everyone",
    showOnly: "Show the activity of",
    sinceLooked: "Since you last looked",
    earlier: "Earlier",
    noActivity: "Nothing has happened yet.",
    tabs: { activity: "Activity", archive: "Decided" },
    markRead: "Mark all as read",
  },
  {
    search: "搜尋已決定的問題",
    found: (count) => (count === 0 ? "沒有符合的結果。" : `顯示 ${count} 筆`),
    noneDecided: "還沒有任何決定。",
    everyone: "所有人",
    showOnly: "顯示誰的動態",
    sinceLooked: "你上次查看之後",
    earlier: "更早",
    noActivity: "還沒有任何動態。",
    tabs: { activity: "動態", archive: "已決定" },
    markRead: "全部標為已讀",
  },
);
