/**
 * The database's format is the number of these that have run (`PRAGMA user_version`). A released step is
 * never edited: add one. Records and facts are JSON, so a step that changes their shape rewrites them.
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
];
