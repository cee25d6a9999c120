-- Format 1. docs/reference/labs.md explains each column. A released file never changes.

CREATE TABLE runs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    label       TEXT,
    created     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    version     TEXT NOT NULL,
    build       TEXT NOT NULL,
    git_commit  TEXT,
    git_dirty   INTEGER,
    folder      TEXT NOT NULL,
    settings    TEXT NOT NULL,
    entries     TEXT NOT NULL,
    seeds       TEXT NOT NULL,
    shard       TEXT,
    metric      TEXT NOT NULL
) STRICT;

CREATE TABLE board_files (
    run         INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    content     TEXT NOT NULL
) STRICT;

CREATE TABLE progress (
    run         INTEGER PRIMARY KEY,
    played      INTEGER NOT NULL DEFAULT 0,
    standings   TEXT
) STRICT;

CREATE TABLE boards (
    run         INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    rules       TEXT NOT NULL,
    name        TEXT,
    width       INTEGER NOT NULL,
    height      INTEGER NOT NULL,
    open        INTEGER NOT NULL,
    move_limit  INTEGER,
    refill      INTEGER,
    food        INTEGER NOT NULL,
    level       INTEGER,
    start       BLOB NOT NULL,
    PRIMARY KEY (run, seed)
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    run         INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    score       INTEGER NOT NULL,
    eaten       INTEGER NOT NULL,
    moves       INTEGER NOT NULL,
    ending      TEXT NOT NULL,
    nanoseconds INTEGER NOT NULL,
    path        BLOB NOT NULL,
    foods       BLOB NOT NULL,
    PRIMARY KEY (run, seed, entry)
) STRICT, WITHOUT ROWID;
