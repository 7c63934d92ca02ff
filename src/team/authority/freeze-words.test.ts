import { expect, test } from "vitest";
import { saysToGoOn, whomToFreeze } from "./freeze-words.ts";

const whom = (text: string) => whomToFreeze(text, ["builder", "web builder", "審查員"]);

test.each([
  "stop everything!! nobody touch main",
  "STOP",
  "stop stop stop",
  "wait, stop!",
  "Freeze.",
  "The deploy is wrong. Please stop all work now.",
  "everyone stop",
  "Everybody, stop what you’re doing",
  "halt the whole team until I say so",
  "nobody do anything",
  "stop everything and tell me what went out",
  "what is going on?! stop everything",
  "stop everything:\nError: table users is gone",
  "全部停下！！誰都不要動 main",
  "大家先停手",
  "停！",
  "馬上停止所有工作",
  "凍結團隊",
  "出事了，全部都停下来",
])("%j stops everyone", (text) => {
  expect(whom(text)).toEqual([null]);
});

test.each([
  ["freeze builder", "builder"],
  ["Stop the web builder now, it is deleting things", "web builder"],
  ["叫審查員停下來", "審查員"],
  ["凍結 builder", "builder"],
])("%j stops one member", (text, member) => {
  expect(whom(text)).toEqual([member]);
});

test.each([
  "don't stop everything",
  "never stop all work for a typo",
  "should we stop everything?",
  "stop?",
  "if the tests fail, stop everything",
  "stop everything at 6",
  "4 yes. and stop asking me about pushes",
  "stop, I meant the other file",
  "stop the dev server",
  "tell builder to stop all containers",
  'name the button "Stop everything"',
  "the log says:\nstop all work",
  "look at this\n\nstop everything",
  "we have a code freeze on Friday",
  "nobody touch main",
  "Tell builder to add three buttons: start all, stop all, reset",
  "不要全部停下",
  "如果測試失敗，全部停下",
  "要全部停下嗎",
  "把停止按鈕改成紅色",
  "",
])("%j stops nobody", (text) => {
  expect(whom(text)).toEqual([]);
});

test.each([
  ["carry on", true],
  ["False alarm. Go ahead, everyone", true],
  ["沒事了，繼續", true],
  ["what happened?", false],
  ["can they continue?", false],
  ["do not resume yet", false],
  ["carry on when I say so", false],
  ["stop everything, I will say carry on", false],
  ["tell the designer to go ahead with the docs", false],
  ["carry on. builder stays put", false],
  ["先不要繼續", false],
])("%j lifts a freeze: %s", (text, lifts) => {
  expect(saysToGoOn(text, ["builder"])).toBe(lifts);
});
