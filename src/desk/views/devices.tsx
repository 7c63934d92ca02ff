import { useState } from "preact/hooks";
import type { DeskJson } from "../../api/desk-views.ts";
import { draftOf } from "../drafts.ts";
import { desk } from "../live.ts";
import { Button, Failure, Field, Form, SureButton, Warning } from "../parts/controls.tsx";
import { Verbatim } from "../parts/copy.tsx";
import { QrCode } from "../parts/qr-code.tsx";
import { Ago, dateAndClock } from "../parts/time.tsx";
import { type Attempt, send, useAttempt } from "../requests.ts";
import { commonWords } from "../words/common.ts";
import { settingsWords } from "../words/settings.ts";

function Share({ attempt }: { attempt: Attempt }) {
  const t = settingsWords.value;
  const { desk: state, unencrypted } = desk.access.value;
  const draft = draftOf("share");
  return (
    <>
      <p>{t.localOnly}</p>
      <Form onSubmit={() => attempt.run(() => draft.spend((at) => send("share", { at })))}>
        <Field label={t.shareAt} draft={draft} list="addresses" />
        <datalist id="addresses">
          {state.addresses.map((address) => (
            <option key={address} value={address} />
          ))}
        </datalist>
        <button type="submit">{t.share}</button>
      </Form>
      {state.addresses.includes(draft.text.trim()) && <Warning>{unencrypted}</Warning>}
    </>
  );
}

function Shared({ attempt }: { attempt: Attempt }) {
  const t = settingsWords.value;
  const { desk: state, unencrypted } = desk.access.value;
  const newest = state.devices.at(-1)?.id;
  const [pairing, setPairing] = useState<{ url: string; newest: string | undefined } | null>(null);
  const pair = () =>
    attempt.run(async () => setPairing({ ...((await send("signIn", { pair: true })) as { url: string }), newest }));
  return (
    <>
      {state.shared && <Verbatim title={t.sharedAt} text={state.shared} />}
      {state.isEncrypted ? (
        <Verbatim title={t.proxyTo} text={new URL(state.address ?? location.href).origin} />
      ) : (
        <Warning>{unencrypted}</Warning>
      )}
      {/* The code is spent once another device has signed in. */}
      {pairing && pairing.newest === newest && (
        <div class="scan">
          <QrCode text={pairing.url} />
          <Verbatim title={t.pairHint} text={pairing.url} />
        </div>
      )}
      <div class="row">
        <Button look="primary" onClick={pair}>
          {t.pair}
        </Button>
        <SureButton sure={t.stopSharingSure} onSure={() => attempt.run(() => send("share", { at: null }))}>
          {t.stopSharing}
        </SureButton>
      </div>
    </>
  );
}

function Device({ id, name, signedInAt, seenAt }: DeskJson["devices"][number]) {
  const t = settingsWords.value;
  const attempt = useAttempt();
  const [newName, setNewName] = useState<string | null>(null);
  const rename = (to: string) => attempt.run(() => send("nameDevice", { id, name: to }).then(() => setNewName(null)));
  return (
    <li class="entry">
      <p>
        <b>{name}</b>{" "}
        <span class="soft">
          {id === desk.device.value ? (
            t.thisDevice
          ) : (
            <>
              {t.lastSeen} <Ago at={Date.parse(seenAt)} />
            </>
          )}
        </span>{" "}
        <span class="soft">{t.signedIn(dateAndClock(Date.parse(signedInAt)))}</span>
      </p>
      <Button look="quiet" onClick={() => setNewName(newName === null ? name : null)}>
        {newName === null ? t.rename : commonWords.value.cancel}
      </Button>
      <SureButton sure={t.signOut} onSure={() => attempt.run(() => send("revokeDevice", { id }))}>
        {t.revoke}
      </SureButton>
      {newName !== null && (
        <Form onSubmit={() => rename(newName)}>
          <Field label={t.name} draft={{ text: newName, set: setNewName }} />
          <button type="submit">{commonWords.value.save}</button>
        </Form>
      )}
      <Failure of={attempt} />
    </li>
  );
}

export function Devices() {
  const { shared, problem, isEncrypted, devices } = desk.access.value.desk;
  const attempt = useAttempt();
  return (
    <div class="panel stack">
      {shared || !isEncrypted ? <Shared attempt={attempt} /> : <Share attempt={attempt} />}
      {problem && <Warning>{problem}</Warning>}
      <Failure of={attempt} />
      <ul class="lines">
        {devices.map((device) => (
          <Device key={device.id} {...device} />
        ))}
      </ul>
    </div>
  );
}
