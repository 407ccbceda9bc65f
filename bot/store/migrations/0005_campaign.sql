-- Each fight that a table has seen. Its log outlasts its row in `fights`.
CREATE TABLE episodes (
    id INTEGER PRIMARY KEY, -- the fight's
    guild_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    private INTEGER NOT NULL, -- played in a private thread
    ruleset TEXT NOT NULL,
    title TEXT NOT NULL, -- empty while it is only in the fight's packed snapshot
    ended_at INTEGER NOT NULL,
    ended INTEGER -- on the cast's clock
);
CREATE INDEX episodes_by_table ON episodes (table_id, ended_at);
CREATE INDEX episodes_by_channel ON episodes (channel_id);

-- Nothing says which of these threads were private, so each is taken to be.
INSERT INTO episodes
SELECT id, guild_id, table_id, channel_id, channel_id != table_id, ruleset, '', active_at, NULL FROM fights;

CREATE TABLE cast_members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    side TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    fight_id INTEGER,
    crew TEXT NOT NULL, -- who was last in it
    hurt INTEGER NOT NULL, -- these three as for a character, but on the cast's clock
    rested INTEGER NOT NULL,
    last_point INTEGER NOT NULL,
    stowed INTEGER NOT NULL, -- when it was last saved, to tell whether a reset came after
    snapshot BLOB NOT NULL,
    UNIQUE (table_id, name)
);
CREATE INDEX cast_by_fight ON cast_members (fight_id) WHERE fight_id IS NOT NULL;
CREATE INDEX cast_by_guild ON cast_members (guild_id);

-- The cast's clock is the table's, plus all that the GM has skipped.
CREATE TABLE cast_clocks (
    table_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    skipped INTEGER NOT NULL,
    reset INTEGER -- when all were last made whole
);

-- Servers that the bot has been removed from.
CREATE TABLE removals (guild_id INTEGER PRIMARY KEY, noticed_at INTEGER NOT NULL);

-- Erasing that is under way. It is done a piece at a time, so that presses get in between.
CREATE TABLE discarded_logs (fight_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL);
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL, -- 0 for a whole server
    guilds TEXT NOT NULL, -- where they are known
    places TEXT NOT NULL, -- the tables still to be searched
    after TEXT NOT NULL -- the last key searched in the first of those
);
