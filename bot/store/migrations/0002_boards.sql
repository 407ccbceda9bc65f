-- The message that holds a channel's board and buttons, and what is to stay of it once it is retired.
-- A board too long for one message has a row for each.
CREATE TABLE boards (
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    story BLOB NOT NULL,
    files TEXT NOT NULL,
    PRIMARY KEY (channel_id, message_id)
) WITHOUT ROWID;

ALTER TABLE outbox ADD COLUMN live INTEGER NOT NULL DEFAULT 0; -- it carries a board
CREATE INDEX outbox_live ON outbox (lane) WHERE live;
