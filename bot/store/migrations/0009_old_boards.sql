-- A board that a newer one has replaced keeps its row until its message has been retired.
ALTER TABLE boards ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
-- Discord's id for each of its files, by name. An edit must list those that it keeps.
ALTER TABLE boards ADD COLUMN attachments TEXT NOT NULL DEFAULT '{}';
