-- Someone's wounds as the last fight or override left them, so that a follow-on fight can take back what time has healed.
ALTER TABLE characters ADD COLUMN aftermath TEXT;
ALTER TABLE cast_members ADD COLUMN aftermath TEXT;

-- A channel's last ended fight, once another has taken its row in `fights`. The GM can still keep its NPCs.
ALTER TABLE episodes ADD COLUMN snapshot BLOB;
