ALTER TABLE charter_versions ADD COLUMN by_moderator BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE desk_fields (
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    author_id  TEXT REFERENCES members (id),
    PRIMARY KEY (finding_id, name)
);
CREATE INDEX desk_fields_author ON desk_fields (author_id);

ALTER TABLE remote_actors ADD COLUMN following TEXT NOT NULL DEFAULT '';

CREATE TABLE nearby_communities (
    iri        TEXT PRIMARY KEY,
    checked_at TIMESTAMPTZ NOT NULL,
    profile    TEXT
);
