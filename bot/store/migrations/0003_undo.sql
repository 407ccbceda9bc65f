ALTER TABLE steps ADD COLUMN told TEXT; -- what the table hears of it, where that is less than the label
ALTER TABLE steps ADD COLUMN images BLOB; -- other rows, as they were before it and after
ALTER TABLE steps ADD COLUMN speed INTEGER; -- the clock's
ALTER TABLE steps ADD COLUMN plans TEXT; -- those that it used up
ALTER TABLE steps ADD COLUMN expires_at INTEGER; -- on a step that ended a fight: when it and those before it go

DROP INDEX steps_outside_fights;
CREATE INDEX steps_outside_fights ON steps (table_id) WHERE snapshot IS NULL;
CREATE INDEX steps_expiring ON steps (expires_at) WHERE expires_at IS NOT NULL;

-- The characters who were in each table's last fight.
CREATE TABLE parties (table_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, characters TEXT NOT NULL);

-- The step that ended a fight released them.
REPLACE INTO parties
SELECT fights.table_id, fights.guild_id,
    (SELECT json_group_array(CAST(key AS INTEGER)) FROM json_each(steps.characters))
FROM fights JOIN steps
    ON steps.id = (SELECT max(id) FROM steps WHERE channel_id = fights.channel_id AND snapshot IS NOT NULL)
WHERE NOT running AND json_valid(steps.characters)
ORDER BY steps.id;
