import type { Args } from "../shell/args.ts";
import { HOLE } from "../shell/word.ts";
import { hostOf, isLocalHost } from "../table/aim.ts";
import { always, type Judge, type Verdict, type World } from "../table/rows.ts";

/** Services that take a question by POST. */
const ASKS = /\/(?:_?search|_count|_msearch|query|querybatch)(?:[/?]|$)|^https?:\/\/httpbin\.org/;

function request(method: string, urls: readonly string[], body: readonly string[]): Verdict {
  if (/^(?:get|head|options|propfind)$/i.test(method)) return "pass";
  const withScheme = urls.filter((url) => url.includes("://"));
  const targets = withScheme.length > 0 ? withScheme : urls;
  const outside = targets.filter((url) => !isLocalHost(hostOf(url)));
  if (/^delete$/i.test(method)) {
    // On this machine, 9200 is Elasticsearch, where one DELETE drops an index.
    return outside.length > 0
      ? "delete_online"
      : targets.some((url) => /:9200\/[^/]+\/?$/.test(url))
        ? "drop_data"
        : "pass";
  }
  const asks = (url: string) =>
    ASKS.test(url) ||
    (url.includes("graphql") && body.some((text) => text.includes("{")) && !body.some((text) => /mutation/.test(text)));
  const writes = outside.filter((url) => !asks(url));
  if (writes.some((url) => /(?:stripe|paypal|twilio)\.com$/.test(hostOf(url)))) return "money";
  return writes.length > 0 ? "web_write" : "pass";
}

const values = (args: Args, flags: string): string[] => args.values(flags).map((word) => word.value);

const CURL_BODY =
  "-d --data --data-raw --data-binary --data-urlencode --data-ascii --json -F --form --form-string -T --upload-file";
const curl: Judge = (rest, args) => {
  const implied = args.has(CURL_BODY) && !args.has("-G --get") ? "POST" : "GET";
  return request(args.value("-X --request") ?? implied, [...rest, ...values(args, "--url")], values(args, CURL_BODY));
};

const wget: Judge = (rest, args) =>
  request(
    args.value("--method") ?? (args.has("--post-data --post-file") ? "POST" : "GET"),
    rest,
    values(args, "--post-data"),
  );

const httpie: Judge = (rest) => {
  const named = /^(?:get|head|options|post|put|patch|delete)$/i.test(rest[0] ?? "");
  const [url = "", ...items] = rest.slice(named ? 1 : 0);
  const implied = items.some((item) => /^[\w.-]+(?::=|=(?!=)|@)/.test(item)) ? "POST" : "GET";
  return request(named ? (rest[0] ?? "") : implied, [url], items);
};

const webCmdlet: Judge = (rest, args) =>
  request(args.value("-method") ?? "GET", [...values(args, "-uri"), ...rest.slice(0, 1)], values(args, "-body"));

const isRemote = (path = ""): boolean => /^[^/:]{2,}:/.test(path) || path.startsWith(`${HOLE}:`);
export const copyToRemote: Judge = (rest) => (rest.length > 1 && isRemote(rest.at(-1)) ? "upload" : undefined);

export const network: World = {
  curl: {
    valued: `${CURL_BODY} -X --request --url -H --header -o --output -u --user -w --write-out -A --user-agent -b --cookie -c
      --cookie-jar -m --max-time --connect-timeout --retry -e --referer -x --proxy -D --cacert --cert --key --resolve
      --unix-socket --retry-delay`,
    rows: { "": curl },
  },
  wget: { valued: "--method --post-data --post-file --body-data --header -O -o -P", rows: { "": wget } },
  "http https xh": { valued: "-a --auth -A -o", dry: "--offline", rows: { "": httpie } },
  "invoke-restmethod invoke-webrequest": {
    valued: "-method -uri -body -headers -contenttype -outfile -infile",
    rows: { "": webCmdlet },
  },
  scp: { valued: "-i -P -o -F -J", rows: { "": copyToRemote } },
  "sftp lftp ftp": {
    rows: {
      "": (rest, _args, call) =>
        [...rest, call.input?.value ?? ""].some((text) => /(?:^|; ?)(?:m?put|rm|mirror -R) /m.test(text))
          ? "upload"
          : "pass",
    },
  },
  "rclone s3cmd azcopy": {
    dry: "-n",
    rows: {
      "copy|copyto|cp|sync|move|moveto|put": copyToRemote,
      "delete|deletefile|purge|rmdir|del|rm|rb|remove": "delete_online",
    },
  },
  "restic borg": { rows: { "forget|prune|delete": "delete_irreplaceable" } },
  "ssh-copy-id": always("change_access"),
  "mail mailx sendmail mutt msmtp swaks": { rows: { "... *@*": "post" } },
  "send-mailmessage": always("post"),
  ngrok: { rows: { "http|tcp|start": "deploy" } },
};
