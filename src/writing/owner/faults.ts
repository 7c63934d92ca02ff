import type { Language } from "../../team/core/records/charter.ts";
import { catalogue } from "../render/catalogue.ts";

/** What can be wrong with the disk or with a file of ours on it. */
export type StorageFault = "full" | "failing" | "read_only" | "damaged" | "newer";

const phrases = catalogue<Record<StorageFault, (path: string) => string>>(
  {
    full: (path) => `There is no room to write ${path}. Free some disk space and try again.`,
    failing: (path) => `The disk failed to read or write ${path}. See that it has room and is sound, and try again.`,
    read_only: (path) =>
      `${path} is read-only, or not yours to use. Check its permissions and its folder's, and try again.`,
    damaged: (path) =>
      `Cannot open ${path}: it is damaged, and was left as it is. Run \`chief service stop\`, and move it away with its ` +
      "-wal and -shm files, if it has any. Then put a copy in its place and run `chief service start`, or run " +
      "`chief init`, which brings back the team from its charter, without its mail, questions and history.",
    newer: (path) => `Cannot open ${path}: a newer version wrote it, and it was left as it is. Upgrade chief-of-staff.`,
  },
  {
    full: (path) => `磁碟空間不足，無法寫入 ${path}。請清出空間後再試一次。`,
    failing: (path) => `磁碟無法讀寫 ${path}。請確認磁碟還有空間且運作正常，再試一次。`,
    read_only: (path) => `${path} 是唯讀的，或你沒有使用權限。請檢查它和所在資料夾的權限，再試一次。`,
    damaged: (path) =>
      `無法開啟 ${path}：檔案已損壞，我們沒有動它。請執行 \`chief service stop\`，把它連同 -wal 和 -shm 檔（如果有）一起移走。` +
      "接著換上備份並執行 `chief service start`；或執行 `chief init`，" +
      "團隊會依章程恢復，但不含訊息、問題和歷史紀錄。",
    newer: (path) => `無法開啟 ${path}：它是由較新的版本寫入的，我們沒有動它。請升級 chief-of-staff。`,
  },
);

export const describeStorageFault = (fault: StorageFault, path: string, language: Language): string =>
  phrases[language][fault](path);

export const serviceFaults = catalogue(
  {
    noStart: (log: string) => `The service did not start. See ${log}`,
    noAnswer: (seconds: number, log: string) => `The service did not answer within ${seconds} seconds. See ${log}`,
    hangs: (seconds: number, folder: string) =>
      `The service has not answered for ${seconds} seconds. End the process chief-service that runs in ${folder}, and try again. Nothing is lost by that.`,
    overLong: (megabytes: number) => `A request or its answer is over ${megabytes} MB. Send or ask for less at a time.`,
  },
  {
    noStart: (log) => `服務沒有啟動。請查看 ${log}`,
    noAnswer: (seconds, log) => `服務在 ${seconds} 秒內沒有回應。請查看 ${log}`,
    hangs: (seconds, folder) =>
      `服務已經 ${seconds} 秒沒有回應。請結束在 ${folder} 執行的 chief-service 程序，再試一次。這樣做不會遺失任何資料。`,
    overLong: (megabytes) => `請求或回應超過 ${megabytes} MB。請分批傳送或查詢。`,
  },
);
