-- Columns whose names had two meanings.
ALTER TABLE tables RENAME COLUMN owner TO slot;
ALTER TABLE table_members RENAME COLUMN owner TO slot;
ALTER TABLE admin_acts RENAME COLUMN channel_id TO target_id;
