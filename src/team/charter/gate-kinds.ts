// The kinds of command that the charter's gate can name.
import type { Settings } from "../core/records/charter.ts";
import { fold } from "../core/text.ts";

/** The kinds of command that the owner may choose to gate, each with its Chinese name. */
export const choosableKinds = {
  push: "推送",
  publish: "發布",
  deploy: "部署",
  install: "安裝",
  delete: "刪除",
  database: "資料庫",
  account: "帳號",
} as const;

/** Reads "all", "none" or a list of kinds. Undefined if any word is not a kind. */
export function readKinds(text: string): Settings["gate"] | undefined {
  const words = fold(text)
    .split(/[\s,、;]+/)
    .filter((word) => word !== "" && word !== "and" && word !== "only");
  if (words.length === 1 && /^(all|全部)$/.test(words.join())) return "all";
  if (words.length === 1 && /^(none|無)$/.test(words.join())) return [];
  const kinds = Object.entries(choosableKinds);
  if (words.length === 0 || !words.every((word) => kinds.flat().includes(word))) return undefined;
  return kinds.filter((names) => names.some((name) => words.includes(name))).map(([kind]) => kind);
}
