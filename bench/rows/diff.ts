import { startInProcess } from "../../test/fake/index.ts";
import { startBrowser, visit } from "../../test/support/browser.ts";
import { commitAs } from "../../test/support/proof.ts";
import { inTurns, median, ms, row, times } from "../measure.ts";

const [SHORT, LONG] = [600, 10_000];

/** In the page: opens the file, and resolves with the time until the first frame with its lines has been painted. */
function open(summary: HTMLElement) {
  return new Promise<number>((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".line")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.body, { childList: true, subtree: true });
    summary.click();
  });
}

/** In the page: scrolls to the end by a window in each frame, and gives each frame's length. */
async function scrollThrough() {
  const frames: number[] = [];
  for (let last = performance.now(); scrollY + innerHeight < document.documentElement.scrollHeight - 1; ) {
    scrollBy(0, innerHeight);
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - last);
    last = performance.now();
  }
  return frames;
}

row("a long diff", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  for (const count of [SHORT, LONG]) {
    const code = Array.from(
      { length: count },
      (_, line) => `export const price${line} = round(base * ${line}, "EUR");\n`,
    );
    const commit = await commitAs(rig, builder, { [`prices-${count}.js`]: code.join("") });
    await rig.use(builder, "report", { summary: "Prices", proof: [{ commit }] });
    await rig.settle();
  }
  const page = await (await startBrowser(rig)).device();
  const frames = { R1: [], R2: [] };
  const opening = (report: string) => async () => {
    await visit(page, `change/${report}`);
    await page.reload();
    const time = await page.locator(".file > summary").evaluate(open);
    frames[report].push(...(await page.evaluate(scrollThrough)));
    return time;
  };
  const samples = await inTurns({ short: opening("R1"), long: opening("R2") }, { rounds: 7, warmUp: 1 });
  const slowest = (all: number[]) => all.toSorted((a, b) => a - b)[Math.floor(all.length * 0.95)];
  const figure = (what: string, baseline: number, ours: number) => ({
    what,
    baseline: `${ms(baseline)} for ${SHORT} lines`,
    ours: `${ms(ours)} (${times(ours, baseline)})`,
    target: "≤ 2 ×",
    isHeld: ours <= 2 * baseline,
  });
  return [
    figure("Opening a diff of 10,000 lines", median(samples.short), median(samples.long)),
    figure("A slow frame while scrolling through it", slowest(frames.R1), slowest(frames.R2)),
  ];
});
