-- Times are in milliseconds.
CREATE TABLE tables (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    private   INTEGER NOT NULL,
    assist    INTEGER NOT NULL,
    level     TEXT NOT NULL,
    base      INTEGER,          -- NULL without a clock, as are the next three
    increment INTEGER,
    clock1    INTEGER,
    clock2    INTEGER,
    game      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    state     TEXT NOT NULL,    -- open, setup, playing or over
    winner    INTEGER,
    reason    TEXT,
    visited   INTEGER NOT NULL, -- since 1970
    ply       INTEGER NOT NULL, -- the moves in the record; later ones are in the journal
    record    TEXT NOT NULL
) STRICT;
CREATE INDEX tables_by_privacy ON tables (private);
CREATE INDEX tables_by_state ON tables (state, private);
CREATE INDEX tables_unstarted ON tables (visited) WHERE state IN ('open', 'setup');

CREATE TABLE seats (
    number INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat   INTEGER NOT NULL,
    name   TEXT NOT NULL,
    token  BLOB UNIQUE,         -- its SHA-256; NULL for the engine
    ready  INTEGER NOT NULL,
    PRIMARY KEY (number, seat)
) STRICT, WITHOUT ROWID;

-- The latest moves of all tables, in the order in which they were played.
CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    number   INTEGER NOT NULL,
    ply      INTEGER NOT NULL,
    line     TEXT NOT NULL,
    clock1   INTEGER,
    clock2   INTEGER
) STRICT;

-- One row: when the server was last known to run, from which its downtime follows.
CREATE TABLE server (
    alive INTEGER NOT NULL      -- since 1970
) STRICT;
INSERT INTO server VALUES (0);
