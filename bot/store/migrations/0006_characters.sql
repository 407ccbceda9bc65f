CREATE INDEX characters_by_name ON characters (guild_id, name COLLATE NOCASE);
CREATE INDEX characters_homeless ON characters (guild_id) WHERE channel_id IS NULL;
CREATE INDEX characters_by_guild ON characters (guild_id);
CREATE INDEX characters_by_player ON characters (owner_id);
CREATE INDEX outbox_by_channel ON outbox (channel_id);
