import { catalogue } from "../render/catalogue.ts";

/** The help and the prompts of `chief alerts`, and the help of the phone's kind. */
export const alertsCommand = catalogue(
  {
    about: "test that notifications appear on this computer",
    status: "show how the last test went",
    test: "send a test notification",
    seen: "say that it appeared",
    missed: "say that it did not, and get the fix",
    phoneKind: "which phone you have (default: what you tap on the test question)",
    didItAppear: "A test notification was just sent. Did it appear? (yes/no)",
    sendAnother: "Send another now? (yes/no)",
  },
  {
    about: "測試這台電腦會不會顯示通知",
    status: "顯示上一次測試的結果",
    test: "送出測試通知",
    seen: "告知有看到",
    missed: "告知沒看到，並取得修正方法",
    phoneKind: "你用哪一種手機（預設：依你在測試問題上點的按鈕）",
    didItAppear: "剛剛送出了一則測試通知。是否有出現？（是／否）",
    sendAnother: "要現在再送一則嗎？（是／否）",
  },
);
