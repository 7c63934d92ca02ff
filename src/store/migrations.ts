/**
 * The database's format is the number of these that have run (`PRAGMA user_version`). A released step is
 * never edited: add one. Records and values are JSON, so a step that changes their shape rewrites them.
 * It passes over a row that it cannot make sense of, which the store then sets aside.
 */
export const migrations: readonly string[] = [
  `
  CREATE TABLE identity (value TEXT NOT NULL) STRICT;
  INSERT INTO identity VALUES (hex(randomblob(16)));

  CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE records (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    open INTEGER NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (kind, id)
  ) STRICT;
  CREATE INDEX open_records ON records (open) WHERE open = 1;

  CREATE TABLE journal (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    member TEXT,
    value TEXT NOT NULL
  ) STRICT;
  CREATE INDEX journal_by_member ON journal (member, seq);

  CREATE TABLE outbox (seq INTEGER PRIMARY KEY AUTOINCREMENT, value TEXT NOT NULL) STRICT;

  -- Inputs and transcript entries that have been taken, so that a repeat changes nothing.
  CREATE TABLE seen (key TEXT PRIMARY KEY, at INTEGER NOT NULL, result TEXT) STRICT, WITHOUT ROWID;
  CREATE INDEX seen_by_age ON seen (at);
  `,
  `
  -- Rows that could not be read, as they were found.
  CREATE TABLE set_aside (name TEXT NOT NULL, at INTEGER NOT NULL, why TEXT NOT NULL, value TEXT) STRICT;

  UPDATE facts SET key = 'roots' WHERE key = 'places';
  UPDATE facts SET key = 'reviews' WHERE key = 'steps';

  UPDATE facts SET value = replace(value, '"digest":', '"hash":') WHERE key IN ('devices', 'tickets');

  -- Each event added a millisecond to the page's time, which may therefore lie in the future.
  UPDATE facts SET value = json_object(
    'revision', 1,
    'changedAt', min(value ->> 'changedAt', unixepoch() * 1000),
    'written', value ->> 'writtenAt' = value ->> 'changedAt',
    'committed', value ->> 'committedAt' >= value ->> 'changedAt',
    'triedAt', value ->> 'triedAt'
  ) WHERE key = 'page' AND json_valid(value);

  UPDATE facts SET key = 'failedEffects', value = (
    SELECT json_group_array(json_object('effect', json_object('kind', chore.key), 'why', chore.value, 'failures', 1))
    FROM json_each(facts.value) AS chore
  ) WHERE key = 'failures' AND json_valid(value);

  UPDATE records SET value = json_remove(json_set(value, '$.chiefKnows', value -> 'told'), '$.told')
  WHERE kind = 'reports' AND json_valid(value);

  UPDATE records
  SET value = json_remove(json_set(value, '$.body.subject.call', value -> '$.body.subject.deed'), '$.body.subject.deed')
  WHERE kind = 'questions' AND iif(json_valid(value), value ->> '$.body.subject.kind', '') = 'call';

  UPDATE records SET value = json_set(value, '$.body.subject.byHand', (
    SELECT restart.value ->> 'byHand' FROM records AS restart
    WHERE restart.kind = 'restarts' AND restart.id = records.value ->> '$.body.subject.restart'
      AND json_valid(restart.value)
  )) WHERE kind = 'questions' AND iif(json_valid(value), value ->> '$.body.subject.kind', '') = 'restart';

  UPDATE records SET value = json_set(value, '$.body.subject.kind', 'dialog')
  WHERE kind = 'questions' AND iif(json_valid(value), value ->> '$.body.subject.kind', '') = 'prompt';

  UPDATE records SET value = json_set(value, '$.seat', json((
    SELECT json_object('session', session.id, 'since', session.value ->> 'memberSince') FROM records AS session
    WHERE session.kind = 'sessions' AND session.open = 1
      AND iif(json_valid(session.value), session.value ->> 'member', '') = records.id
  ))) WHERE kind = 'lineages' AND json_valid(value);

  -- An inspection that was under way is made again, which does no harm.
  UPDATE records SET value = json_remove(json_set(value, '$.inspection', value -> 'findings'), '$.findings')
  WHERE kind = 'restarts' AND json_valid(value);
  `,
];
