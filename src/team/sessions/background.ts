// Tells a session that waits for a command in the background from one that is idle.
import type { Progress, Session } from "../core/records/sessions.ts";
import { HOUR } from "../core/time.ts";
import { running } from "./roster.ts";

/** A command that has run for this long is taken for one that never ends, and no longer hides that its session is idle. */
export const LONGEST_WAIT = 2 * HOUR;

/** Servers and watchers. Nobody waits for their end. */
const endless = [
  /\b(?:npm|pnpm|yarn|bun|deno|make|just)(?: run| task)? (?:start|(?:[\w-]+:)?(?:dev|serve|server|watch|preview|storybook)(?::[\w-]+)?)(?![\w:-])/,
  /\b(?:next|nuxt|astro|wrangler|netlify|vercel|expo|ng|webpack|jekyll|hugo|mkdocs|rails|artisan|fastapi) (?:dev|start|serve|server|s)(?![\w:-])/,
  /(?:^|[;&] ?|\b(?:npx|run|exec) | -m )(?:vite(?! build)|serve|nodemon|uvicorn|gunicorn|http[.-]server|live-server|(?:flask|streamlit) run)(?![\w./-])/,
  /\bcargo watch\b|\bdocker[ -]compose up(?: --build)?$|\b(?:npm|pnpm|yarn)(?: run)? test(?: --)? --watch(?:All)?$/,
  /\bmanage\.py runserver\b|\btail -[fF]\b|\b(?:tsc|jest|vitest|node|webpack|esbuild)\b[^;&|]* --watch(?:All)?(?![\w=-])/,
];

/** Such a command may start a server, but only to test against it. */
const goesOn = /[^&>]&(?![&>]) *\S|\b(?:timeout|grep -\w*[mq])/;

const isEndless = (command: string): boolean => endless.some((it) => it.test(command)) && !goesOn.test(command);

/** The last command that will wake the session when it ends. Those of an earlier process died with it. */
export const awaitedCommand = ({ background }: Progress, launchedAt = 0) =>
  background.findLast(({ at, text }) => at >= launchedAt && !isEndless(text));

/** Since when a running session has been waiting for a command. Only some kinds of session are listed as having one. */
export function awaitsCommandSince(session: Session | undefined): number | null {
  const presence = running(session);
  if (!session || !presence) return null;
  const { progress } = session;
  const isKnown = progress.background.some(({ at }) => at >= presence.launchedAt);
  if (isKnown) return awaitedCommand(progress, presence.launchedAt)?.at ?? null;
  // A subagent's command is not in the transcript.
  return presence.hasBackgroundWork ? presence.since : null;
}

export const isAtRest = (session: Session): boolean =>
  running(session)?.activity === "idle" && awaitsCommandSince(session) === null && !session.progress.inTurn;
