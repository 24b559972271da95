-- Set while a large finding has new counts of comments or verifications that have not been announced.
ALTER TABLE findings ADD COLUMN recount_due BOOLEAN NOT NULL DEFAULT FALSE;
