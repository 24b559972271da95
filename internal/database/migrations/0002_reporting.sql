CREATE TABLE reports (
    id          TEXT PRIMARY KEY,
    author_id   TEXT REFERENCES members (id),
    anonymous   BOOLEAN NOT NULL,
    credit      BOOLEAN NOT NULL,
    audience    TEXT NOT NULL,
    shareable   BOOLEAN NOT NULL,
    moderation  TEXT NOT NULL,
    revision_id TEXT NOT NULL,
    system_id   TEXT NOT NULL,
    severity    TEXT NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    updated_at  TIMESTAMPTZ NOT NULL,
    CHECK (audience = 'public' OR NOT shareable)
);
CREATE INDEX reports_recent ON reports (created_at, id);
CREATE INDEX reports_author ON reports (author_id, created_at, id);
CREATE INDEX reports_system ON reports (system_id, created_at, id);

CREATE TABLE report_revisions (
    id                 TEXT PRIMARY KEY,
    report_id          TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    number             INTEGER NOT NULL,
    title              TEXT NOT NULL,
    system             TEXT NOT NULL,
    observation        TEXT NOT NULL,
    harm               TEXT NOT NULL,
    fix                TEXT NOT NULL,
    context            TEXT NOT NULL,
    use_case           TEXT NOT NULL,
    severity           TEXT NOT NULL,
    harm_tags          TEXT,
    group_tags         TEXT,
    graphic            BOOLEAN NOT NULL,
    relevant_to_me     BOOLEAN NOT NULL,
    relevant_to_others BOOLEAN NOT NULL,
    publishable        BOOLEAN NOT NULL,
    created_at         TIMESTAMPTZ NOT NULL,
    evidence           TEXT,
    UNIQUE (report_id, number)
);

CREATE TABLE report_tags (
    report_id TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    tag       TEXT NOT NULL,
    PRIMARY KEY (report_id, kind, tag)
);
CREATE INDEX report_tags_tag ON report_tags (tag, report_id);

CREATE TABLE verifications (
    report_id TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    member_id TEXT NOT NULL REFERENCES members (id),
    PRIMARY KEY (report_id, member_id)
);
CREATE INDEX verifications_member ON verifications (member_id);
