-- A keyed hash of the amount and the reason that a key was used with. Older keys have none.
ALTER TABLE cog_keys ADD COLUMN call_digest TEXT NOT NULL DEFAULT '';
