import { desk } from "../live.ts";
import { Section } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { AddJob, JobsOf } from "../parts/jobs.tsx";
import { words } from "../words.ts";

export function Roadmap() {
  const members = new Set(desk.jobs.value.map(({ member }) => member));
  return (
    <div class="stack wide">
      <Section title={words.value.newJob}>
        <AddJob />
      </Section>
      <ol class="stages">
        {[...members].sort().map((member) => (
          <JobsOf key={member} member={member} />
        ))}
        <Stages />
      </ol>
    </div>
  );
}

/** What the chief has planned beyond the jobs, if the owner has asked it to. */
function Stages() {
  const t = words.value;
  const stages = desk.roadmap.value;
  return (
    <>
      {stages.map(({ stage, items }, position) => {
        const done = items.filter((item) => item.state === "done").length;
        return (
          <li key={position} class="panel stack">
            <header>
              <h2>{stage}</h2>
              <span class="soft">{t.doneOf(done, items.length)}</span>
            </header>
            <progress aria-label={stage} value={done} max={items.length || 1} />
            <ul class="stack">
              {items.map(({ what, state }, index) => (
                <li key={index} class={`item ${state}`}>
                  <span class="mark">{state === "done" && <Icon name="check" />}</span>
                  <span class="what">{what}</span>
                  <span class={state === "now" ? "tag good" : "soft"}>{t.states[state]}</span>
                </li>
              ))}
            </ul>
          </li>
        );
      })}
    </>
  );
}
