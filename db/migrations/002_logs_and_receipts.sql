-- An answer that is owed to an interaction. A row goes once Discord has accepted the answer.
CREATE TABLE receipts (
    interaction INTEGER PRIMARY KEY,
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    body        TEXT    NOT NULL,
    rerouted_at INTEGER  -- when it was posted, or left in /todo, in place of the answer
) STRICT;

-- The size of each campaign's log, so that no check of the storage limit has to read it.
ALTER TABLE campaigns ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET bytes = (
    SELECT coalesce(sum(length(events) + length(about) + length(coalesce(secrets, ''))), 0)
    FROM ledger WHERE campaign = campaigns.id
);

-- The campaigns that count towards a GM's storage: those that they started or have advanced.
CREATE TABLE storage_shares (
    gm       TEXT    NOT NULL,  -- a digest of their id, which outlasts /forget-me
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (gm, campaign)
) STRICT, WITHOUT ROWID;
CREATE INDEX storage_shares_by_campaign ON storage_shares (campaign);

-- The command tree is sent at every start, since a digest of it is wrong after a restore.
DROP TABLE synced_commands;

-- The roles that each user held when they last used a campaign, even only to roll.
CREATE TABLE seen_roles (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    roles    TEXT    NOT NULL,  -- JSON: their ids, in order
    PRIMARY KEY (campaign, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX seen_roles_by_user ON seen_roles (user);

-- How many times its GMs have been warned that it has lost its channel and will be purged.
ALTER TABLE campaigns ADD COLUMN warnings INTEGER NOT NULL DEFAULT 0;

-- GMs whom the latest such warning has not yet reached.
CREATE TABLE unwarned (
    campaign   INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    gm         INTEGER NOT NULL,
    dm_refused INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, gm)
) STRICT, WITHOUT ROWID;

-- A log has an id of its own, which its entries and the records that they have led to go by. So
-- moving, replacing or deleting a campaign changes one row here, however large the campaign is.
-- A log with no campaign is still being imported, or is being erased.
CREATE TABLE logs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER UNIQUE REFERENCES campaigns ON DELETE SET NULL
) STRICT;
INSERT INTO logs (campaign) SELECT id FROM campaigns;

DROP TRIGGER ledger_mentions;
DROP TRIGGER undo_depth;
ALTER TABLE records RENAME TO old_records;
ALTER TABLE ledger RENAME TO old_ledger;
ALTER TABLE mentions RENAME TO old_mentions;
ALTER TABLE undo RENAME TO old_undo;

-- The present state: one row for each character, project, device and so on.
CREATE TABLE records (
    log  INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    kind TEXT    NOT NULL,
    id   INTEGER NOT NULL,
    body TEXT    NOT NULL,
    PRIMARY KEY (log, kind, id)
) STRICT, WITHOUT ROWID;
INSERT INTO records SELECT logs.id, kind, old_records.id, body
FROM old_records JOIN logs USING (campaign);
DROP TABLE old_records;
CREATE INDEX records_of_links ON records (log) WHERE kind = 'links';
CREATE INDEX records_timing_out ON records (log)
WHERE kind = 'schedule' AND json_extract(body, '$.stop.times_out') IS NOT NULL;

-- One row for each operation. Players see `number`, which has no gaps; secret ones have none.
CREATE TABLE ledger (
    log     INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    seq     INTEGER NOT NULL,
    number  INTEGER,
    key     TEXT    NOT NULL,
    actor   INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    secrets TEXT,              -- its last few secret events again, for /gm secrets
    about   TEXT    NOT NULL,  -- JSON: {record id: whether players saw it mentioned}
    events  ANY     NOT NULL,  -- JSON text or, if that is long, a blob of it compressed with zlib
    PRIMARY KEY (log, seq),
    UNIQUE (log, key)
) STRICT;
INSERT INTO ledger SELECT logs.id, seq, number, key, actor, at, secrets, about, events
FROM old_ledger JOIN logs USING (campaign);
DROP TABLE old_ledger;
CREATE INDEX ledger_public ON ledger (log, number) WHERE number IS NOT NULL;
CREATE INDEX ledger_secret ON ledger (log, seq) WHERE secrets IS NOT NULL;

-- Lets the log be filtered by one thing without reading the rest of history.
CREATE TABLE mentions (
    log    INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    record INTEGER NOT NULL,
    seq    INTEGER NOT NULL,
    public INTEGER NOT NULL,
    PRIMARY KEY (log, record, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO mentions SELECT logs.id, record, seq, public FROM old_mentions JOIN logs USING (campaign);
DROP TABLE old_mentions;
CREATE TRIGGER ledger_mentions AFTER INSERT ON ledger BEGIN
    INSERT INTO mentions
    SELECT new.log, CAST(key AS INTEGER), new.seq, value FROM json_each(new.about);
END;

-- What each of the last 50 changes overwrote.
CREATE TABLE undo (
    log         INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    seq         INTEGER NOT NULL,
    overwritten TEXT    NOT NULL,
    PRIMARY KEY (log, seq)
) STRICT;
INSERT INTO undo SELECT logs.id, seq, overwritten FROM old_undo JOIN logs USING (campaign);
DROP TABLE old_undo;
CREATE TRIGGER undo_depth AFTER INSERT ON undo BEGIN
    DELETE FROM undo WHERE log = new.log AND seq <= (
        SELECT seq FROM undo WHERE log = new.log ORDER BY seq DESC LIMIT 1 OFFSET 50
    );
END;

ALTER TABLE letters RENAME TO saved_replies;
DROP INDEX letters_by_reader;
CREATE INDEX saved_replies_by_reader ON saved_replies (campaign, reader);

-- So that finding one server's campaigns takes no search of them all.
CREATE INDEX campaigns_by_guild ON campaigns (guild);

-- Everyone whom a campaign's records or log may name, so that /forget-me searches only those.
CREATE TABLE named_users (
    user     INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (user, campaign)
) STRICT, WITHOUT ROWID;
CREATE INDEX named_users_by_campaign ON named_users (campaign);

-- A campaign's board. It is drawn when it is sent, so the latest state always wins.
CREATE TABLE boards (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER,                     -- where its message is, if it has one
    message  INTEGER,
    shown    TEXT,                        -- a digest of what that message shows
    changes  INTEGER NOT NULL DEFAULT 0,  -- how many it may not show yet
    wanted   INTEGER NOT NULL DEFAULT 0   -- 1 if a new message is owed, or when it was first tried
) STRICT;
CREATE INDEX boards_outdated ON boards (campaign) WHERE changes;

-- What a user has typed into a form, until it has been accepted.
CREATE TABLE drafts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    body     TEXT    NOT NULL
) STRICT;
CREATE INDEX drafts_by_user ON drafts (user, campaign);
CREATE INDEX drafts_by_campaign ON drafts (campaign);
