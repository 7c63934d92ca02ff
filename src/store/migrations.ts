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
  `
  -- A fact is now what has been established about a commit.
  ALTER TABLE facts RENAME TO team_values;

  CREATE TEMP TABLE reports AS
  SELECT rowid AS place, id, value, value ->> 'by' AS member, value ->> 'at' AS at, value ->> 'state' AS state,
    value ->> 'verdict' AS verdict, ifnull(value ->> 'commit', id) AS subject
  FROM records WHERE kind = 'reports' AND json_valid(value);
  CREATE INDEX temp.reports_by_subject ON reports (subject);

  CREATE TEMP TABLE authors AS
  SELECT id AS subject, value ->> 'author' AS member FROM records WHERE kind = 'commits' AND json_valid(value);
  CREATE INDEX temp.authors_by_subject ON authors (subject);

  -- Who made a commit was never established, only who reported it first. A PASS that was void is true of its own commit.
  INSERT INTO records
  SELECT 'facts', subject, 0, json_object('id', subject, 'all', json_group_array(json(fact) ORDER BY at)) FROM (
    SELECT subject, at, json_object('kind', 'reported', 'at', at, 'by', member, 'report', id) AS fact FROM reports
    WHERE verdict IS NULL AND state IN ('verified', 'rejected')
      AND (subject = id OR member IN (SELECT member FROM authors WHERE authors.subject = reports.subject))
    UNION ALL
    SELECT subject, at, json_object('kind', 'checked', 'at', at, 'report', reports.id, 'name', finding.value ->> 'name',
      'passed', json(iif(finding.value ->> 'fault' IS NULL, 'true', 'false')))
    FROM reports, json_each(reports.value, '$.findings') AS finding
    WHERE iif(finding.type = 'object', finding.value ->> 'kind', '') = 'check'
      -- A failure in a fresh checkout may only have been for want of the dependencies.
      AND NOT (finding.value ->> 'apart' AND finding.value ->> 'fault' IS NOT NULL)
    UNION ALL
    SELECT subject, at, json_object('kind', 'reviewed', 'at', at, 'by', member, 'report', id, 'verdict', verdict)
    FROM reports WHERE verdict IS NOT NULL AND (state IN ('verified', 'void') OR (state = 'claimed' AND verdict != 'PASS'))
  ) GROUP BY subject;
  DELETE FROM records WHERE kind = 'commits';

  UPDATE records SET value = json_set(value, '$.state', iif(value ->> 'state' = 'void' OR value ->> 'verdict' IS NULL, 'verified', 'claimed'))
  WHERE rowid IN (SELECT place FROM reports WHERE state IN ('void', 'rejected'));

  -- The author's report now stands for its reviews, so it is unseen if one of those is.
  UPDATE records SET value = json_set(value, '$.shown', json('false')) WHERE rowid IN (
    SELECT work.place FROM reports AS work JOIN reports AS review USING (subject)
    WHERE work.verdict IS NULL AND review.verdict = 'PASS' AND review.state = 'verified' AND NOT review.value ->> 'shown'
  );

  UPDATE records SET open = 1, value = json_set(records.value, '$.finishing', json_object(
    'latest', records.id, 'holders', json_array(unit.name, records.value ->> 'by')
  )) FROM (
    SELECT unit.value ->> 'name' AS name, unit.value ->> 'report' AS report
    FROM team_values, json_each(iif(json_valid(team_values.value), team_values.value, '[]')) AS unit
    WHERE team_values.key = 'units' AND unit.type = 'object'
  ) AS unit WHERE records.kind = 'reports' AND records.id = unit.report AND json_valid(records.value);

  UPDATE records SET value = json_set(records.value, '$.fixes', review.fixes) FROM (
    SELECT review.value ->> 'author' AS author, ifnull(review.value ->> 'fixes', 0) AS fixes
    FROM team_values, json_each(iif(json_valid(team_values.value), team_values.value, '[]')) AS review
    WHERE team_values.key = 'reviews' AND review.type = 'object'
  ) AS review WHERE records.kind = 'lineages' AND records.id = review.author AND json_valid(records.value);
  DELETE FROM team_values WHERE key IN ('units', 'reviews');

  INSERT INTO team_values SELECT 'awaitingPush', json_group_array(subject ORDER BY at) FROM (
    SELECT subject, min(at) AS at FROM reports JOIN authors USING (subject) GROUP BY subject ORDER BY at DESC LIMIT 200
  ) HAVING count(*) > 0;
  DROP TABLE reports;
  DROP TABLE authors;

  DELETE FROM outbox WHERE iif(json_valid(value), value ->> 'kind', '') = 'check_passes';
  UPDATE team_values SET value = (
    SELECT json_group_array(json(failed.value)) FROM json_each(team_values.value) AS failed
    WHERE failed.type = 'object' AND failed.value ->> '$.effect.kind' != 'check_passes'
  ) WHERE key = 'failedEffects' AND json_valid(value);

  -- The file was about to be overwritten, and still is.
  UPDATE team_values SET key = 'charterDue', value = '{"inFile":null}'
  WHERE key = 'charterFile' AND iif(json_valid(value), value ->> 'state', '') = 'behind';
  `,
];
