CREATE TABLE member_keys (
    id             TEXT PRIMARY KEY,
    member_id      TEXT NOT NULL REFERENCES members (id),
    state          TEXT NOT NULL,
    public_key     TEXT NOT NULL,
    password_wrap  TEXT NOT NULL,
    password_salt  TEXT NOT NULL,
    password_stamp TEXT NOT NULL,
    code_wraps     TEXT,
    successor_wrap TEXT NOT NULL,
    consent        TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX member_keys_member ON member_keys (member_id);
CREATE UNIQUE INDEX member_keys_current ON member_keys (member_id) WHERE state <> 'retired';

ALTER TABLE logins ADD COLUMN key_wrap TEXT NOT NULL DEFAULT '';
ALTER TABLE logins ADD COLUMN passkey_wrap TEXT NOT NULL DEFAULT '';
ALTER TABLE passkeys ADD COLUMN key_wrap TEXT NOT NULL DEFAULT '';

CREATE TABLE image_keys (
    id       TEXT PRIMARY KEY,
    image_id TEXT NOT NULL REFERENCES images (id) ON DELETE CASCADE,
    secret   TEXT NOT NULL
);
CREATE INDEX image_keys_image ON image_keys (image_id);

-- These stand in for sealed words, for what must work without reading them.
ALTER TABLE conversations ADD COLUMN fingerprint_digest TEXT NOT NULL DEFAULT '';
CREATE INDEX conversations_digest ON conversations (member_id, fingerprint_digest);

ALTER TABLE report_drafts ADD COLUMN image_ids TEXT NOT NULL DEFAULT '';
UPDATE report_drafts SET image_ids = coalesce(
    (SELECT string_agg(images.id, ' ') FROM images WHERE owner_id = author_id AND filing LIKE '%' || images.id || '%'), '');

ALTER TABLE stances ADD COLUMN same_as TEXT;
ALTER TABLE stance_changes ADD COLUMN same_as TEXT;
UPDATE stances SET same_as = (SELECT min(v.id) FROM variants v WHERE v.description_id = stances.description_id AND v.wording = stances.wording)
WHERE wording <> '';
UPDATE stance_changes SET same_as = (
    SELECT min(v.id) FROM variants v WHERE v.description_id = stance_changes.description_id AND v.wording = stance_changes.wording)
WHERE wording <> '';

-- Titles are searched as they are read.
ALTER TABLE import_entries DROP COLUMN title_key;
