-- The host's address; NULL for a table of version 1. These two stand behind the record, which may
-- be long, so queries take them from the indexes.
ALTER TABLE tables ADD COLUMN client TEXT;
-- 0 in setup, and against the engine until the player has moved.
ALTER TABLE tables ADD COLUMN begun INTEGER NOT NULL DEFAULT 1;
-- These now expire sooner, so their time starts again.
UPDATE tables SET begun = 0, visited = (SELECT alive FROM server)
WHERE state IN ('open', 'setup') OR state = 'playing' AND ply = 0
    AND number IN (SELECT number FROM seats WHERE token IS NULL)
    AND number NOT IN (SELECT number FROM journal);
DROP INDEX tables_unstarted;
CREATE INDEX tables_unfinished ON tables (begun, visited) WHERE state != 'over';
CREATE INDEX tables_not_begun ON tables (client, visited) WHERE begun = 0;

ALTER TABLE seats ADD COLUMN host INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN offer INTEGER NOT NULL DEFAULT 0; -- of a draw
ALTER TABLE seats ADD COLUMN away INTEGER;  -- since 1970; NULL while it has a connection
ALTER TABLE seats ADD COLUMN rematch BLOB;  -- once it has asked: the SHA-256 of its next token
-- Version 1 did not say who the host is. Of two people, both now count as guests.
UPDATE seats SET host = 1 WHERE token IS NOT NULL AND 1 =
    (SELECT count(token) FROM seats AS all_seats WHERE all_seats.number = seats.number);

-- What each address has stored. Triggers keep it true, even when the operator deletes games.
CREATE TABLE clients (
    address    TEXT PRIMARY KEY,
    unfinished INTEGER NOT NULL,
    bytes      INTEGER NOT NULL -- its records, and 512 for the rows of each
) STRICT, WITHOUT ROWID;

CREATE TRIGGER table_added AFTER INSERT ON tables WHEN new.client IS NOT NULL BEGIN
    INSERT INTO clients VALUES (new.client, new.state != 'over', 512 + length(new.record))
    ON CONFLICT (address) DO UPDATE
    SET unfinished = unfinished + excluded.unfinished, bytes = bytes + excluded.bytes;
END;

CREATE TRIGGER table_changed AFTER UPDATE OF state, record ON tables BEGIN
    UPDATE clients
    SET unfinished = unfinished + (new.state != 'over') - (old.state != 'over'),
        bytes = bytes + length(new.record) - length(old.record)
    WHERE address = new.client;
END;

CREATE TRIGGER table_deleted AFTER DELETE ON tables BEGIN
    UPDATE clients
    SET unfinished = unfinished - (old.state != 'over'), bytes = bytes - 512 - length(old.record)
    WHERE address = old.client;
    DELETE FROM clients WHERE address = old.client AND bytes = 0;
END;
