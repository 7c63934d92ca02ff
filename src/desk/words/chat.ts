// A conversation with one member.

import { wordsFor } from "./language.ts";

export const chatWords = wordsFor(
  {
    message: "Message",
    whom: "Whom to talk to",
    conversation: (name: string) => `Conversation with ${name}`,
    earlier: "Show earlier messages",
    nothingSaid: (name: string) => `You and ${name} have not talked yet.`,
    writeTo: (name: string) => `To ${name}`,
    toUnread: "Go to the unread reply",
    attach: "Attach a picture",
    detach: "Remove this picture",
    noPicture: (name: string) => `${name} is not a picture that can be sent. Use a PNG, JPEG, GIF or WebP file.`,
    stillAttaching: "A picture is still on its way. Send again in a moment.",
  },
  {
    message: "訊息",
    whom: "對話對象",
    conversation: (name) => `與 ${name} 的對話`,
    earlier: "顯示更早的訊息",
    nothingSaid: (name) => `你和 ${name} 還沒有對話。`,
    writeTo: (name) => `給 ${name}`,
    toUnread: "前往未讀的回覆",
    attach: "附加圖片",
    detach: "移除這張圖片",
    noPicture: (name) => `${name} 不是可以傳送的圖片。請使用 PNG、JPEG、GIF 或 WebP 檔。`,
    stillAttaching: "還有圖片正在上傳，請稍後再送出。",
  },
);
