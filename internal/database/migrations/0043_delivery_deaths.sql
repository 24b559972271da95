-- How many times in a row the process has died while composing this delivery on trial.
ALTER TABLE deliveries ADD COLUMN deaths INTEGER NOT NULL DEFAULT 0;
