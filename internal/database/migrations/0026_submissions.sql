CREATE TABLE submissions (
    id         TEXT PRIMARY KEY,
    series     TEXT NOT NULL,
    attempt    TEXT NOT NULL,
    acted      BOOLEAN NOT NULL,
    busy_until TIMESTAMPTZ,
    member_id  TEXT REFERENCES members (id),
    login_id   TEXT,
    answer     BYTEA,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX submissions_series ON submissions (series);
CREATE INDEX submissions_member ON submissions (member_id);

ALTER TABLE runs ADD COLUMN drive_id TEXT REFERENCES drives (id) ON DELETE SET NULL;
CREATE INDEX runs_drive ON runs (drive_id);
