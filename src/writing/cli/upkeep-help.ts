import { catalogue } from "../render/catalogue.ts";

/** The help of the commands that look after the installation. Every command loads it, so their messages are elsewhere. */
export const upkeepHelp = catalogue(
  {
    doctor: "check each link from Node to the phone, with a fix for what is broken (it spends no model turn)",
    quick: "leave out the round trip, which takes a few seconds",
    uninstall: "remove the plugin from every project, stop the services and delete the installed copy",
    purge: "also delete every team's database, charter and status page",
    yes: "do not ask before deleting them",
    demo: "try a sample team in a throwaway project, played by a scripted model (it needs no account)",
    noOpen: "print the desk's link without opening a browser",
  },
  {
    doctor: "從 Node 到手機逐項檢查，並說明如何修正（不會用到模型額度）",
    quick: "略過需要幾秒鐘的來回測試",
    uninstall: "從所有專案移除外掛、停止服務，並刪除已安裝的程式",
    purge: "一併刪除每個團隊的資料庫、章程與狀態頁",
    yes: "刪除前不再詢問",
    demo: "在用完即丟的專案裡試用範例團隊，由腳本模型扮演（不需要帳號）",
    noOpen: "只印出工作台的連結，不開啟瀏覽器",
  },
);
