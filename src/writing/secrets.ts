const MASK = "••••";

const wholeSecrets = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:sk|pk|rk)[-_](?:live_|test_)?(?=[\w-]{0,200}[\dA-Z]|ant-)[\w-]{12,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|xox[a-z]-|whsec_|dop_v1_|SG\.|AIza|ya29\.)[\w.-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

const secretName =
  "(?:password|passwd|passphrase|pwd|secret|token|(?:api|access|private|secret)[ _-]?key|credentials?)";

/** In each, the first group stays and the rest goes. */
const labelledSecrets = [
  /(:\/\/[^\s:@/]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)\S+/g,
  /(\b(?:Bearer|Basic) )(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{12,}/g,
  new RegExp(`(${secretName}(?:_\\w{1,20})?["']? ?[:=] ?)(?:"[^"\\n]+"|'[^'\\n]+'|[!-~]{4,})`, "gi"),
  new RegExp(`((?:${secretName} is|--${secretName}) )(?=[!-~]{0,200}[\\d_!@#$%])[!-~]{6,}`, "gi"),
  /((?:密碼|金鑰|權杖)[是為:：= ]{1,3})[!-~]{4,}/g,
];

/** Long, with digits and both letter cases in no order. Commit ids and paths are not. */
function looksRandom(word: string): boolean {
  const shifts = word.match(/[a-z][A-Z\d]|[A-Z]\d|\d[a-zA-Z]/g)?.length ?? 0;
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d/.test(word) && shifts * 6 > word.length;
}

/** Hides what looks like a key, token or password. The status page may be committed, and pushed by someone else. */
export function maskSecrets(text: string): string {
  const unnamed = wholeSecrets.reduce((masked, pattern) => masked.replace(pattern, MASK), text);
  return labelledSecrets
    .reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), unnamed)
    .replace(/[\w+/=-]{32,}/g, (word) => (looksRandom(word) ? MASK : word));
}
