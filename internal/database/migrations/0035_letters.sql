CREATE TABLE letters (
    id                TEXT PRIMARY KEY,
    finding_id        TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    developer         TEXT NOT NULL,
    address           TEXT NOT NULL,
    state             TEXT NOT NULL,
    problem           TEXT NOT NULL,
    link_hash         TEXT NOT NULL UNIQUE,
    reminder_hash     TEXT NOT NULL,
    link_ended        BOOLEAN NOT NULL,
    mail_refused      BOOLEAN NOT NULL,
    created_at        TIMESTAMPTZ NOT NULL,
    sent_at           TIMESTAMPTZ,
    reminder_tried_at TIMESTAMPTZ,
    reminded_at       TIMESTAMPTZ
);
CREATE INDEX letters_finding ON letters (finding_id);
CREATE INDEX letters_address ON letters (lower(address));
CREATE INDEX letters_reminder ON letters (reminder_hash);

ALTER TABLE responses ADD COLUMN letter_id TEXT;
ALTER TABLE responses ADD COLUMN letter_to TEXT NOT NULL DEFAULT '';
ALTER TABLE speakerships ADD COLUMN letter_id TEXT;
ALTER TABLE speakerships ADD COLUMN letter_to TEXT NOT NULL DEFAULT '';
