-- Nothing reads it: the statistics' chart adds up net.
ALTER TABLE seats DROP COLUMN chips_after;
