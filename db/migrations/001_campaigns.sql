-- A campaign is known by its channel. Real times are Unix seconds.
CREATE TABLE campaigns (
    id          INTEGER PRIMARY KEY,
    guild       INTEGER NOT NULL,
    next_tick   INTEGER,  -- NULL while paused
    gone_since  INTEGER,  -- when the channel or the server was lost
    used_before INTEGER   -- the tick before which someone last used it, even to change nothing
) STRICT;
CREATE INDEX campaigns_by_tick ON campaigns (next_tick) WHERE next_tick IS NOT NULL;

-- The present state: one row for each character, project, device and so on.
CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind     TEXT    NOT NULL,
    id       INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (campaign, kind, id)
) STRICT, WITHOUT ROWID;

-- One row for each action. Players see `number`, which has no gaps; secret actions have none.
CREATE TABLE ledger (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq         INTEGER NOT NULL,
    number      INTEGER,
    key         TEXT    NOT NULL,
    actor       INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    secrets     TEXT,              -- its last few secret events again, for the GM's inbox
    about       TEXT    NOT NULL,  -- JSON: {record id: whether players saw it mentioned}
    events      TEXT    NOT NULL,
    PRIMARY KEY (campaign, seq),
    UNIQUE (campaign, key)
) STRICT;
CREATE INDEX ledger_public ON ledger (campaign, number) WHERE number IS NOT NULL;
CREATE INDEX ledger_secret ON ledger (campaign, seq) WHERE secrets IS NOT NULL;

-- Lets the log be filtered by one thing without reading the rest of history.
CREATE TABLE mentions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    record   INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    public   INTEGER NOT NULL,
    PRIMARY KEY (campaign, record, seq)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER ledger_mentions AFTER INSERT ON ledger BEGIN
    INSERT INTO mentions
    SELECT new.campaign, CAST(key AS INTEGER), new.seq, value FROM json_each(new.about);
END;

-- What each of the last 50 changes overwrote.
CREATE TABLE undo (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq         INTEGER NOT NULL,
    overwritten TEXT    NOT NULL,
    PRIMARY KEY (campaign, seq)
) STRICT;
CREATE TRIGGER undo_depth AFTER INSERT ON undo BEGIN
    DELETE FROM undo WHERE campaign = new.campaign AND seq <= (
        SELECT seq FROM undo WHERE campaign = new.campaign ORDER BY seq DESC LIMIT 1 OFFSET 50
    );
END;

-- Posts owed. A row goes once Discord has accepted it.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    body     TEXT    NOT NULL
) STRICT;
CREATE INDEX outbox_by_channel ON outbox (channel);
CREATE INDEX outbox_by_campaign ON outbox (campaign);

-- Messages whose reactions count, each for one version of one proposal.
CREATE TABLE cards (
    message  INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    proposal INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    UNIQUE (campaign, version)
) STRICT;

-- Private replies that Discord did not take, kept for their reader's to-do list.
CREATE TABLE letters (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    reader   INTEGER NOT NULL,
    body     TEXT    NOT NULL
) STRICT;
CREATE INDEX letters_by_reader ON letters (campaign, reader);

-- A digest of the command tree as each application last received it.
CREATE TABLE synced_commands (
    application INTEGER PRIMARY KEY,
    digest      TEXT NOT NULL
) STRICT;
