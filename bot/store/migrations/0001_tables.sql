-- Times are milliseconds: since 1970 where the name ends in _at, and otherwise on the table's game clock.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, gm_role INTEGER NOT NULL);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY, -- the channel or thread
    guild_id INTEGER NOT NULL,
    parent_id INTEGER,
    gms TEXT NOT NULL,
    rules TEXT NOT NULL,
    speed INTEGER NOT NULL, -- game milliseconds to a real second
    set_at INTEGER NOT NULL,
    set_to INTEGER NOT NULL
);
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE entered_dice (channel_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, results TEXT NOT NULL);

CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- in buttons' ids, so never reused
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL UNIQUE,
    table_id INTEGER NOT NULL,
    gm_id INTEGER,
    ruleset TEXT NOT NULL,
    running INTEGER NOT NULL,
    snapshot BLOB NOT NULL,
    opening BLOB,
    prompts TEXT NOT NULL,
    last_prompt INTEGER NOT NULL,
    last_entry INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    paused_at INTEGER,
    due_at INTEGER
);
CREATE INDEX fights_by_guild ON fights (guild_id);
CREATE INDEX fights_due ON fights (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE log (
    fight_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    made_at INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (fight_id, number)
) WITHOUT ROWID;

-- What undo puts back. A column is NULL where the step left that thing alone.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    label TEXT NOT NULL,
    undo_reason TEXT, -- while an undo from here waits to be confirmed
    secret_round INTEGER,
    entry INTEGER,
    dice TEXT,
    characters TEXT,
    snapshot BLOB
);
CREATE INDEX steps_by_channel ON steps (channel_id);
CREATE INDEX steps_outside_fights ON steps (table_id) WHERE snapshot IS NULL AND characters IS NOT NULL;

CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    record TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    channel_id INTEGER, -- where reminders go; NULL once its table is deleted
    fight_id INTEGER,
    revision INTEGER NOT NULL, -- raised by every change but healing
    hurt INTEGER NOT NULL,
    rested INTEGER NOT NULL, -- how long after `hurt` the wait stood still for a fight
    last_point INTEGER NOT NULL, -- in seconds after `hurt`
    due INTEGER,
    due_at INTEGER,
    untold INTEGER NOT NULL -- has healed since its player was last told
);
CREATE INDEX characters_by_owner ON characters (guild_id, owner_id);
CREATE INDEX characters_by_table ON characters (table_id);
CREATE INDEX characters_by_fight ON characters (fight_id) WHERE fight_id IS NOT NULL;
CREATE INDEX characters_due ON characters (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX characters_untold ON characters (channel_id) WHERE untold;

CREATE TABLE players (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    reminders TEXT NOT NULL,
    by_dm INTEGER NOT NULL,
    reminded_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE scenarios (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    snapshot BLOB NOT NULL,
    table_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name)
);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    lane INTEGER NOT NULL, -- the channel, or for a DM the user
    channel_id INTEGER, -- where a DM goes if it is refused
    nonce TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    post TEXT NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (lane);
