-- Whom a complaint is about, so that they do not hear it, and how it ended.
ALTER TABLE complaints ADD COLUMN member_id TEXT REFERENCES members (id);
ALTER TABLE complaints ADD COLUMN anonymous BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE complaints ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
ALTER TABLE complaints ADD COLUMN act_id TEXT;
ALTER TABLE complaints ADD COLUMN jury_until TIMESTAMPTZ;
CREATE INDEX complaints_member ON complaints (member_id);
CREATE INDEX complaints_act ON complaints (act_id);

UPDATE complaints SET member_id = about.author_id, anonymous = about.anonymous FROM (
    SELECT id, id AS author_id, FALSE AS anonymous FROM members
    UNION ALL SELECT id, author_id, anonymous FROM reports
    UNION ALL SELECT id, author_id, anonymous FROM comments
    UNION ALL SELECT id, author_id, anonymous FROM examples
    UNION ALL SELECT id, author_id, anonymous FROM descriptions
    UNION ALL SELECT id, author_id, anonymous FROM variants
    UNION ALL SELECT id, author_id, anonymous FROM dissents
    UNION ALL SELECT id, author_id, anonymous FROM remarks
    UNION ALL SELECT id, author_id, anonymous FROM responses
    UNION ALL SELECT id, author_id, FALSE FROM drives
    UNION ALL SELECT id, author_id, TRUE FROM followups
    UNION ALL SELECT id, proposer_id, FALSE FROM proposals
) AS about WHERE about.id = complaints.target_id AND NOT complaints.answered;

CREATE TABLE complaint_jurors (
    complaint_id TEXT NOT NULL REFERENCES complaints (id) ON DELETE CASCADE,
    member_id    TEXT NOT NULL REFERENCES members (id),
    verdict      TEXT NOT NULL,
    PRIMARY KEY (complaint_id, member_id)
);
CREATE INDEX complaint_jurors_member ON complaint_jurors (member_id);

-- A jury's act has no moderator. SQLite cannot drop a NOT NULL, so the column is made again.
ALTER TABLE moderation_acts ADD COLUMN made_by TEXT REFERENCES members (id);
UPDATE moderation_acts SET made_by = moderator_id;
ALTER TABLE moderation_acts DROP COLUMN moderator_id;
ALTER TABLE moderation_acts RENAME COLUMN made_by TO moderator_id;
