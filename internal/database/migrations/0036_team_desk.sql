ALTER TABLE charter_versions ADD COLUMN by_moderator BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE desk_fields (
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    author_id  TEXT REFERENCES members (id),
    PRIMARY KEY (finding_id, name)
);
CREATE INDEX desk_fields_author ON desk_fields (author_id);
