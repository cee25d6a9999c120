-- Format 5 adds the searches of `snakelab tune`, each of which belongs to the run that confirms it.

CREATE TABLE searches (
    run         INTEGER NOT NULL,
    part        TEXT NOT NULL,
    number      INTEGER NOT NULL,
    content     TEXT NOT NULL,
    digest      INTEGER NOT NULL,
    PRIMARY KEY (run, part, number)
) STRICT;
