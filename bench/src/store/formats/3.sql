-- Format 3 adds the games of `snakelab versus`.

CREATE TABLE versus_games (
    run         INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    record      TEXT NOT NULL,
    digest      INTEGER NOT NULL,
    PRIMARY KEY (run, number)
) STRICT;
