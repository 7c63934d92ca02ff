// A team in the middle of its day, with something to show in every view.
import { call, DAY, halt, heldStep, MINUTE, say, team } from "../fake/index.ts";
import { cardOn, press, shows } from "../support/browser.ts";

export const BUSY = {
  folder: "shop",
  members: [
    "builder:Writes the code",
    "reviewer:Reviews each commit",
    "tester:Tries to break things",
    "writer:Writes the help pages",
  ],
  running: ["builder", "reviewer", "tester", "writer", "chief-of-staff"],
};

const item = (state: string) => (what: string) => ({ what, state });
const ROADMAP = [
  { stage: "Catalogue", items: ["Product pages", "Search"].map(item("done")) },
  {
    stage: "Checkout",
    items: [item("done")("Basket"), item("now")("Card payments"), item("next")("Receipts by e-mail")],
  },
  {
    stage: "Launch",
    items: [item("next")("Load test"), item("later")("Gift cards"), item("later")("A second currency")],
  },
];

const BASKET = `export function total(items) {
  let sum = 0;
  for (const item of items) {
    sum += item.price;
  }
  return sum;
}
`;

const KEPT_BASKET = `import { load, save } from "./storage.js";

export const items = load("basket") ?? [];

export function add(item) {
  items.push(item);
  save("basket", items);
}

${BASKET.replace("item.price", "item.price * item.quantity")}`;

async function pictureOfBasket(page) {
  const tab = await page.context().newPage();
  await tab.setContent(`<div style="width:260px;padding:12px 16px;font:15px/1.8 sans-serif;background:#fff">
    <b>Your basket</b><br>2 × Green tea, €9.00<br>1 × Teapot, €24.00<hr><b>Total €33.00</b></div>`);
  return tab
    .locator("div")
    .screenshot()
    .finally(() => tab.close());
}

/** Some spending on each of the days before. */
async function earlierDays({ rig, sessions }) {
  for (const turns of [
    [5, 2, 1],
    [9, 4, 2],
    [3, 1, 0],
  ]) {
    for (const [index, count] of turns.entries()) {
      const session = sessions[index];
      const usual = session.billed;
      session.billed = { ...usual, usage: { ...usual.usage, input: count * 400_000 } };
      session.inject("Go on.");
      await rig.settle();
      session.billed = usual;
    }
    rig.jump(DAY);
    await rig.settle();
  }
}

/** The job J1 is built, tested and reviewed, with a picture as proof, and its push waits as question 2. */
async function finishBasket({ rig, model, builder, sessions, page }) {
  rig.write("basket.png", await pictureOfBasket(page));
  const proof = [{ commit: "HEAD" }, { check: "test" }, { file: "basket.png" }];
  model.on(
    builder,
    "Job J1.",
    () => {
      rig.write("src/basket.js", KEPT_BASKET);
      rig.write(".env", "PAY_URL=https://pay.example.com\n");
      return call("Bash", { command: 'git add src .env && git commit -qm "Keep the basket after a reload"' });
    },
    team("report", { summary: "The basket keeps its items after a reload, and counts **quantities**.", proof }),
    say("It is with the reviewer."),
  );
  const verdict = {
    verdict: "PASS",
    summary: "It reads well, and an empty basket works.",
    proof: [{ commit: "HEAD" }],
  };
  model.on(sessions[1], "The basket keeps", team("report", verdict), say("Passed."));
  await rig.json("addJob", { to: "builder", text: "Keep the basket when the page is reloaded" });
  await rig.pass(MINUTE);
  await rig.play(builder, call("Bash", { command: "git push origin main" }), "Share it.");
}

export async function liveBusyDay(desk) {
  const { rig, model, sessions, page } = desk;
  const [builder, reviewer, tester, writer, chief] = sessions;
  await rig.commit({ "src/basket.js": BASKET });
  await rig.git("init", "-q", "--bare", "../remote");
  await rig.git("remote", "add", "origin", "../remote");
  await rig.git("push", "-q", "origin", "main");
  await rig.act("set_check", { name: "test", value: "echo '2 passed, 0 failed'" });
  await rig.set({ dailyBudget: "$25" });
  await earlierDays(desk);
  const plan = { summary: "Checkout works end to end. Card payments are next.", roadmap: ROADMAP };
  await rig.use(chief, "plan", { ...plan, next: [{ who: "tester", what: "load test the basket" }] }, "Where are we?");

  const guests = {
    question: "Shall guests be able to check out without an account?",
    recommended: "Yes. A forced sign-up loses buyers.",
  };
  await rig.use(builder, "ask", guests, "Build the checkout.");
  model.on(builder, "1 yes", say("Guest checkout it is. I will offer an account after the payment."));
  await press(cardOn(page, 1), "Yes");
  await shows(cardOn(page, 1), "Guest checkout it is.");
  await finishBasket(desk);

  const database = {
    question: "Which database should hold the orders?",
    recommended: "Postgres, because two servers will write orders at the same time.",
    choices: ["Postgres", "SQLite"],
    blocks: "card payments",
  };
  await rig.use(builder, "ask", database, "Go on with payments.");
  const key = {
    kind: "task",
    question:
      "Please make a test key for the payment service.\n\n1. Open https://pay.example.com/keys\n2. Choose **New test key**\n3. Save it in `.env` like this:\n   ```\n   PAY_KEY=<the key>\n   ```",
    recommended: "Use a test key, so that no real card is charged.",
  };
  await rig.use(tester, "ask", key, "Test the payments.");
  const backup = {
    question: "The nightly backup has been empty for three days. Stop the migration until it works?",
    recommended: "Yes. There is no other copy of the orders.",
    blocks: "the migration",
    risk: true,
  };
  await rig.use(reviewer, "ask", backup, "Review the migration.");
  const explain = "A database is where orders are kept. Postgres costs a little more to run.";
  await rig.use(chief, "answer", { number: 3, explain }, "What is that about?");

  const reply = "## Where payments stand\n\n- The form is **ready**\n- Refunds are not\n\nDO NOT deploy until then.";
  model.on(builder, "Can we launch", say(reply));
  await rig.tell("builder", "Can we launch on Friday?");
  model.on(reviewer, "Please review the basket", say("Reading the basket's tests first."));
  await rig.play(
    tester,
    call("SendMessage", { to: "reviewer", message: "Please review the basket tests." }),
    "Hand over.",
  );
  model.on(reviewer, "one more look", heldStep().step);
  model.outage(writer, halt("usage_limit", rig.now() + 119 * MINUTE));
  await rig.json("addJob", {
    to: "writer",
    text: "Write the page about refunds\nWrite the page about delivery",
    isList: true,
  });
  await rig.member("writer", (it) => it.stop?.reason === "usage_limit");
  await rig.tell("reviewer", "Have one more look at the totals.");
  await rig.member("reviewer", (it) => it.state === "working");
  const tests = "Load test the basket\nTry an expired card\nTry two tabs at once\nTry it without cookies";
  await rig.json("addJob", { to: "tester", text: tests, inOrder: true });
  await rig.json("dropJobs", { ids: ["J7"] });
  await rig.settle();
}
