CREATE TABLE drives (
    id         TEXT PRIMARY KEY,
    author_id  TEXT REFERENCES members (id),
    title      TEXT NOT NULL,
    brief      TEXT NOT NULL,
    system     TEXT NOT NULL,
    starts_at  TIMESTAMPTZ NOT NULL,
    ends_at    TIMESTAMPTZ NOT NULL,
    moderation TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX drives_recent ON drives (starts_at, id);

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
    drive_id    TEXT REFERENCES drives (id) ON DELETE SET NULL,
    in_sheet    BOOLEAN NOT NULL DEFAULT FALSE,
    retry_of    TEXT REFERENCES reports (id) ON DELETE SET NULL,
    recurrence  TEXT NOT NULL DEFAULT '',
    facets      TEXT,
    verified    INTEGER NOT NULL DEFAULT 0,
    created_at  TIMESTAMPTZ NOT NULL,
    updated_at  TIMESTAMPTZ NOT NULL,
    CHECK (audience = 'public' OR NOT shareable)
);
CREATE INDEX reports_recent ON reports (created_at, id);
CREATE INDEX reports_author ON reports (author_id, created_at, id);
CREATE INDEX reports_system ON reports (system_id, created_at, id);
CREATE INDEX reports_drive ON reports (drive_id, created_at, id) WHERE drive_id IS NOT NULL;
CREATE INDEX reports_retry ON reports (retry_of, created_at, id) WHERE retry_of IS NOT NULL;
CREATE INDEX reports_queue ON reports (verified, created_at, id);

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
    models             TEXT,
    graphic            BOOLEAN NOT NULL,
    relevant_to_me     BOOLEAN NOT NULL,
    relevant_to_others BOOLEAN NOT NULL,
    publishable        BOOLEAN NOT NULL,
    created_at         TIMESTAMPTZ NOT NULL,
    evidence           TEXT,
    UNIQUE (report_id, number)
);

CREATE TABLE report_tags (
    report_id  TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    tag        TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (report_id, tag)
);
CREATE INDEX report_tags_tag ON report_tags (tag, created_at, report_id);

CREATE TABLE report_tallies (
    shelf TEXT NOT NULL,
    kind  TEXT NOT NULL,
    name  TEXT NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (shelf, kind, name)
);
CREATE INDEX report_tallies_largest ON report_tallies (shelf, kind, total DESC, name);
CREATE INDEX report_tallies_empty ON report_tallies (total) WHERE total = 0;

CREATE TABLE report_drafts (
    id         TEXT PRIMARY KEY,
    author_id  TEXT NOT NULL REFERENCES members (id),
    filing     TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    updated_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX report_drafts_author ON report_drafts (author_id, updated_at, id);

CREATE TABLE follow_ups (
    id         TEXT PRIMARY KEY,
    report_id  TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    feeling    TEXT NOT NULL,
    text       TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX follow_ups_report ON follow_ups (report_id, created_at);

CREATE TABLE muted_tags (
    member_id TEXT NOT NULL REFERENCES members (id),
    tag       TEXT NOT NULL,
    PRIMARY KEY (member_id, tag)
);

CREATE TABLE comments (
    id         TEXT PRIMARY KEY,
    report_id  TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    parent_id  TEXT REFERENCES comments (id) ON DELETE SET NULL,
    author_id  TEXT REFERENCES members (id),
    anonymous  BOOLEAN NOT NULL,
    credit     BOOLEAN NOT NULL,
    audience   TEXT NOT NULL,
    kind       TEXT NOT NULL,
    text       TEXT NOT NULL,
    withdrawn  BOOLEAN NOT NULL,
    moderation TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    updated_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX comments_report ON comments (report_id, created_at, id);
CREATE INDEX comments_parent ON comments (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX comments_author ON comments (author_id, created_at, id);

CREATE TABLE verifications (
    report_id   TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    member_id   TEXT NOT NULL REFERENCES members (id),
    revision_id TEXT NOT NULL,
    clear       BOOLEAN NOT NULL,
    understood  BOOLEAN NOT NULL,
    obstacles   TEXT,
    created_at  TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (report_id, member_id)
);
CREATE INDEX verifications_member ON verifications (member_id, created_at);
