-- Format 4 adds the versions of bots, which take the place of `bot_files`, notes on runs, and bots' own figures.

CREATE TABLE files (
    digest      INTEGER PRIMARY KEY,
    content     BLOB NOT NULL
) STRICT;

CREATE TABLE versions (
    run         INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    list        INTEGER NOT NULL,
    folder      TEXT,
    taken_ms    INTEGER,
    PRIMARY KEY (run, entry)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_notes (
    run         INTEGER PRIMARY KEY,
    note        TEXT NOT NULL
) STRICT;

CREATE TABLE game_data (
    run         INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    data        TEXT NOT NULL,
    PRIMARY KEY (run, seed, entry)
) STRICT, WITHOUT ROWID;
