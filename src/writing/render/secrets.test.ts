import { expect, test } from "vitest";
import { holdsKey, isSecretFile, maskSecrets } from "./secrets.ts";

// Put together here, so that no scanner takes this file for a leak.
const random = ["aB3xK9", "mQ7zR2", "pL5vN8", "wT4yH6", "cJ1dF0", "gS2uE7"].join("");
const commit = "9f8e7d6c5b4a3f2e1d0c9b8a7f6e5d4c3b2a1f0e";

test.each([
  ...["sk-ant-api03-", "sk_live_", "ghp_", "github_pat_", "xoxb-", "npm_", "hf_", "AIza", "123456789:AA", ""].map(
    (it) => it + random,
  ),
  `AKIA${"ABCD2345".repeat(2)}`,
  ["eyJhbGciOiJI", "eyJzdWIiOiIx", "c2ln"].join("."),
  ...["KEY", "KEY BLOCK"].map((it) => `-----BEGIN PRIVATE ${it}-----\nabc\n-----END PRIVATE ${it}-----`),
])("hides the key of case %#", (secret) => expect(maskSecrets(`use ${secret} now`)).toBe("use •••• now"));

test.each([
  ["DB_PASSWORD=", "hunter", ""],
  ["password: ", "hunter", ""],
  ["**Password:** ", "hunter2", ""],
  ["api_key   = ", "abc123", ""],
  ['{"token": ', '"a b c"', "}"],
  ["token: ", commit, ""],
  ["the password is ", "hunter2", ""],
  ["密碼是", "hunter2", "。"],
  ["postgres://app:", "p@ss", "@db/x"],
  ["Authorization: Bearer ", "abcdef123456", ""],
  ["curl -u ann:", "hunter", " localhost"],
])("hides what follows %j", (before, secret, after) =>
  expect(maskSecrets(before + secret + after)).toBe(`${before}••••${after}`),
);

test.each([
  commit,
  `https://example.test/Acme/App/commit/${commit}`,
  "/Users/Ann/projects/3f2b8c1e-9a4d-4e7f-b6c2-1d5e8f0a7b3c.jsonl",
  "src/components/useV2ApiClientForS3UploadsWithRetry.ts",
  "21k tokens",
  "the token: expired",
  "token: refreshed.",
  "token_limit=200000",
  "password: required",
  "PWD=/home/ann/app",
  "API_KEY=$API_KEY",
  "npm_config_registry_mirror",
  "task-list-for-2026",
  "Basic understanding",
  "http://localhost:3000/a@b",
])("leaves %j alone", (text) => expect(maskSecrets(text)).toBe(text));

test.each(
  [
    [".env", "api/.env.production", "prod.env", "keys/id_ed25519", "AuthKey.p8", "privkey.pem", "secrets.yml"].map(
      (it) => [it, true],
    ),
    [".env.example", "id_rsa.pub", "ca.pem", "src/secrets.ts", "environment.ts", "slides.key"].map((it) => [it, false]),
  ].flat(),
)("the file %s looks like a secret: %s", (path, isSecret) => {
  expect(isSecretFile(path)).toBe(isSecret);
});

test.each([
  [`const stripe = "sk_live_${"a1B2".repeat(6)}";`, true],
  ["-----BEGIN OPENSSH PRIVATE KEY-----", true],
  ['  "password": "hunter2hunter2",', true],
  ["API_KEY=9f8e7d6c5b4a39281706", true],
  ["url: postgres://shop:s3cr3tpass@db/orders", true],
  ["const token = await readToken(user1);", false],
  ["  password: string;", false],
  ["CONSTRAINT pk_order_items_2024 PRIMARY KEY (id)", false],
  [".sk-fading-circle12 {", false],
  ['password = "<your password 1>"', false],
  ["url: postgres://shop:$PASSWORD1@db/orders", false],
  ['"integrity": "sha512-fWUzbsVHDNoW/++dd0s3nrRiidk2uU12VJYV+km5D1KrDmYeBytG2aNcdHQqB=="', false],
])("the line %s holds a key: %s", (line, holds) => {
  expect(holdsKey(line)).toBe(holds);
});

test("a key is found anywhere in a minified line", () => {
  expect(holdsKey(`${"a=1;".repeat(5000)}k="AKIA${"A1".repeat(8)}"`)).toBe(true);
});
