-- The words that a complaint or an act is about, kept while the case lasts, whatever their author writes next.
CREATE TABLE kept_revisions (
    digest      TEXT PRIMARY KEY,
    target_kind TEXT NOT NULL,
    target_id   TEXT NOT NULL,
    parent_id   TEXT,
    author_id   TEXT REFERENCES members (id),
    title       TEXT NOT NULL,
    text        TEXT NOT NULL,
    evidence    TEXT
);
CREATE INDEX kept_revisions_target ON kept_revisions (target_id);
CREATE INDEX kept_revisions_parent ON kept_revisions (parent_id);
CREATE INDEX kept_revisions_author ON kept_revisions (author_id);

ALTER TABLE complaints ADD COLUMN grounds TEXT NOT NULL DEFAULT '';
CREATE INDEX complaints_grounds ON complaints (grounds) WHERE grounds <> '';
