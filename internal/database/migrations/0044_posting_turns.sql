-- Counts the steps in which a finding's posts are written, so that two processes never write them from different readings.
ALTER TABLE findings ADD COLUMN posting_turns BIGINT NOT NULL DEFAULT 0;
