import type { Language } from "../../team/core/records/charter.ts";
import { catalogue } from "../render/catalogue.ts";

const phrases = catalogue(
  {
    reload:
      "The charter now says that the tool Read needs your approval, and this session started before that. Type " +
      "/reload-plugins here, or in the desktop app reopen this chat. Until then, it reads files without asking you.",
  },
  {
    reload:
      "章程現在規定 Read 工具需要你核准，但這個工作階段在那之前就啟動了。請在這裡輸入 /reload-plugins；" +
      "桌面應用程式請重新開啟對話。在那之前，它讀取檔案時不會先問你。",
  },
);

export const reloadToGateReads = (language: Language): string => phrases[language].reload;
