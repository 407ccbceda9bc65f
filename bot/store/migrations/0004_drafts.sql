-- A draft is a fight that only its table's GMs know of.
ALTER TABLE fights ADD COLUMN draft INTEGER NOT NULL DEFAULT 0;
