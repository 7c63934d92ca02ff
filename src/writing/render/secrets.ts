const MASK = "••••";

const knownKeys = [
  /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|$)/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|pypi-Ag|xox[a-z]-|whsec_|dop_v1_|SG\.|AIza|ya29\.)[\w.-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /\b(?:npm|hf)_[A-Za-z\d]{20,}/g,
  /(?<!\d)\d{8,10}:AA[\w-]{30,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

const wholeSecrets = [...knownKeys, /\b(?:sk|pk|rk)[-_](?:live_|test_)?(?=[\w-]{0,200}[\dA-Z]|ant-)[\w-]{12,}/g];

const secretName =
  "(?:password|passwd|passphrase|pwd|secret|token|(?:api|access|private|secret)[ _-]?key|credentials?)";

/** In each, the first group stays and the rest goes. */
const labelledSecrets = [
  /(:\/\/[^\s:@/]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)\S+/g,
  /(\b(?:Bearer|Basic) )(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{12,}/g,
  /(\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g,
  new RegExp(`((?:${secretName} is|--${secretName}) )(?=[!-~]{0,200}[\\d_!@#$%])[!-~]{6,}`, "gi"),
  /((?:密碼|金鑰|權杖)[是為:：= ]{1,3})[!-~]{4,}/g,
];

const assignment = new RegExp(
  `(${secretName}(?:_\\w{1,20})?(?:["']|\\*\\*)? {0,8}[:=](?:\\*\\*)? {0,8})("[^"\\n]+"|'[^'\\n]+'|[!-~]{4,})`,
  "gi",
);

/** What follows a label in prose or in code without being its secret: a state, a path, a variable, a count. */
function isHarmless(label: string, text: string): boolean {
  const value = text.replace(/[.,;)]{1,3}$/, "");
  if (/^(?:\$\{?[A-Z_]+\}?|process\.env\.\w+|(?:~|\.{0,2})(?:\/[a-z_.][a-z\d_.-]*)+)$/.test(value)) return true;
  if (/^(?:expired|invalid|missing|required|incorrect|wrong|changed|reset|none|null|true|false|string)$/i.test(value))
    return true;
  if (/^(?:pass|pwd)/i.test(label)) return false;
  return (
    (/^token/i.test(label) && /^[\d,.]{1,9}[km]?$/i.test(value)) ||
    (/: +$/.test(label) && /^[A-Z]?[a-z]{1,12}$/.test(value))
  );
}

/** Long, with digits and both letter cases in no order. Commit ids, paths and names made of words are not. */
function looksRandom(text: string): boolean {
  const word = text.replace(/(?<![^/=_-])[\da-f]{4,}(?![^/=_-])/g, "");
  const shifts = word.match(/[a-z][A-Z\d]|[A-Z]\d|\d[a-zA-Z]/g)?.length ?? 0;
  const inWords = word.match(/[A-Z]?[a-z]{3,}/g)?.join("").length ?? 0;
  const isMixed = /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d/.test(word);
  return isMixed && word.length >= 24 && shifts * 6 > word.length && inWords < word.length * 0.65;
}

/** Hides what looks like a key, token or password. The status page may be committed, and pushed by someone else. */
export function maskSecrets(text: string): string {
  const unnamed = wholeSecrets.reduce((masked, pattern) => masked.replace(pattern, MASK), text);
  return labelledSecrets
    .reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), unnamed)
    .replace(assignment, (all, label: string, value: string) => (isHarmless(label, value) ? all : label + MASK))
    .replace(/[\w+/=-]{32,}/g, (word) => (looksRandom(word) ? MASK : word));
}

const secretFiles = [
  /^\.env(?:\..+)?$|\.env$|^\.(?:netrc|pgpass|pypirc|htpasswd|git-credentials)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)$|\.(?:p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate)$|^master\.key$|key\.pem$/,
  /^(?:secrets?|credentials|service[-_]?account.*|client_secret.*)\.(?:json|ya?ml|toml|ini|txt)$|^credentials$/,
];

/** By its name alone. A sample that shows what to fill in is none. */
export function isSecretFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  return secretFiles.some((it) => it.test(name)) && !/example|sample|template|\.dist$|\.defaults$/.test(name);
}

/** In code, `pk_` and `sk-` also begin the names of primary keys and of styles. */
const keysInCode = [...knownKeys, /\b(?:[sr]k_(?:live|test)_|sk-(?:ant|proj)-)[\w-]{16}|\bsk-[A-Za-z\d]{32}/];

/** For a label. A longer line is minified, and its labels mean little. */
const LONGEST_SEARCHED = 2000;

const literalSecret = new RegExp(
  `${secretName}\\w{0,20}["']? {0,8}[:=] {0,8}(?:["']([^\\s"'$<{]{8,200})["']|([\\w+/=-]{16,200})\\s*$)`,
  "i",
);

/** Whether a line of a file has a key or a password in it. Code is full of hashes and of names such as `token`, so this asks more than `maskSecrets` does. */
export function holdsKey(whole: string): boolean {
  if (keysInCode.some((pattern) => whole.search(pattern) >= 0)) return true;
  const line = whole.slice(0, LONGEST_SEARCHED);
  const [, quoted, bare] = literalSecret.exec(line) ?? [];
  const inAddress = /:\/\/[^\s:@/]{1,200}:([^\s@/$<{]{8,200})@/.exec(line)?.[1];
  return [quoted, bare, inAddress].some((value = "") => /\d/.test(value) && /[a-z]/i.test(value));
}
