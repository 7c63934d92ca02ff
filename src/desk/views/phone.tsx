import { useState } from "preact/hooks";
import type { DeskArguments } from "../../api/desk.ts";
import { draftOf } from "../drafts.ts";
import { desk } from "../live.ts";
import { Button, Failure, Field, Form, OurLines, SureButton, Switch, Warning } from "../parts/controls.tsx";
import { Verbatim } from "../parts/copy.tsx";
import { QrCode } from "../parts/qr-code.tsx";
import { type Attempt, send, useAttempt } from "../requests.ts";
import { settingsWords } from "../words/settings.ts";

const KINDS = [
  ["iphone", "iPhone"],
  ["android", "Android"],
] as const;

function TurnOn({ attempt }: { attempt: Attempt }) {
  const t = settingsWords.value;
  const { phoneChoices } = desk.access.value;
  const server = draftOf("phone/server");
  // Secrets are no drafts: they stay out of the browser's storage.
  const [topic, setTopic] = useState("");
  const [token, setToken] = useState("");
  const [titlesOnly, setTitlesOnly] = useState(phoneChoices.titlesOnly);
  return (
    <Form
      onSubmit={() =>
        attempt.run(() => server.spend((at) => send("phoneOn", { server: at, topic, token, titlesOnly })))
      }
    >
      <Field label={t.server} draft={server} hint={phoneChoices.server} />
      <details class="whole">
        <summary>{t.ownTopic}</summary>
        <div class="fields">
          <Field label={t.topic} draft={{ text: topic, set: setTopic }} />
          <Field label={t.token} draft={{ text: token, set: setToken }} isSecret />
        </div>
      </details>
      <Switch isOn={titlesOnly} onChange={setTitlesOnly}>
        {t.titlesOnly}
      </Switch>
      <button type="submit" class="primary">
        {t.turnOn}
      </button>
    </Form>
  );
}

export function Phone() {
  const t = settingsWords.value;
  const { phone, leaves, iphoneNotes, remoteControl } = desk.access.value;
  const attempt = useAttempt();
  const change = (wishes: DeskArguments<"phoneOn">) => attempt.run(() => send("phoneOn", wishes));
  const url = `${phone.server}/${phone.topic}`;
  return (
    <div class="panel stack" aria-busy={attempt.isBusy}>
      <p>{phone.on ? t.subscribe : t.phoneIntro}</p>
      {phone.on && (
        <div class="scan">
          <QrCode text={url} />
          <div class="stack">
            <Verbatim title={t.server} text={phone.server ?? ""} />
            <Verbatim title={t.topic} text={phone.topic ?? ""} />
          </div>
        </div>
      )}
      <p class="soft">{leaves}</p>
      {phone.problem && <Warning>{phone.problem}</Warning>}
      {phone.on ? (
        <>
          <fieldset class="row choice">
            <legend>{t.phoneKind}</legend>
            {KINDS.map(([kind, name]) => (
              <label key={kind}>
                <input type="radio" name="phone-kind" checked={phone.kind === kind} onChange={() => change({ kind })} />
                {name}
              </label>
            ))}
          </fieldset>
          <OurLines of={iphoneNotes} />
          <Switch isOn={phone.titlesOnly} onChange={(titlesOnly) => change({ titlesOnly })}>
            {t.titlesOnly}
          </Switch>
          <Switch isOn={phone.approvals} onChange={(approvals) => change({ approvals })}>
            {t.phoneApprovals}
          </Switch>
          <div class="row">
            <Button onClick={() => attempt.run(() => send("phoneTest", {}))}>{t.test}</Button>
            <SureButton sure={t.turnOffSure} onSure={() => attempt.run(() => send("phoneOff", {}))}>
              {t.turnOff}
            </SureButton>
            <span class="soft" role="status">
              {phone.test && t.tests[phone.test.state]}
            </span>
          </div>
        </>
      ) : (
        <TurnOn attempt={attempt} />
      )}
      <Failure of={attempt} />
      <OurLines of={[remoteControl]} />
    </div>
  );
}
