CREATE TABLE images (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT REFERENCES members (id),
    file        TEXT NOT NULL,
    type        TEXT NOT NULL,
    width       INTEGER NOT NULL,
    height      INTEGER NOT NULL,
    bytes       BIGINT NOT NULL,
    uploaded    BOOLEAN NOT NULL,
    loose_until TIMESTAMPTZ NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX images_owner ON images (owner_id, created_at);

CREATE TABLE report_images (
    revision_id TEXT NOT NULL REFERENCES report_revisions (id) ON DELETE CASCADE,
    image_id    TEXT NOT NULL REFERENCES images (id) ON DELETE CASCADE,
    PRIMARY KEY (revision_id, image_id)
);
CREATE INDEX report_images_image ON report_images (image_id);

CREATE TABLE alt_offers (
    id         TEXT PRIMARY KEY,
    report_id  TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    image_id   TEXT NOT NULL REFERENCES images (id) ON DELETE CASCADE,
    member_id  TEXT NOT NULL REFERENCES members (id),
    text       TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    UNIQUE (image_id, report_id, member_id)
);
CREATE INDEX alt_offers_report ON alt_offers (report_id);

CREATE TABLE backend_states (
    name       TEXT PRIMARY KEY,
    paused     BOOLEAN NOT NULL,
    failure    TEXT NOT NULL,
    changed_at TIMESTAMPTZ
);

CREATE TABLE daily_usages (
    member_id TEXT NOT NULL REFERENCES members (id),
    day       TEXT NOT NULL,
    runs      INTEGER NOT NULL,
    outputs   INTEGER NOT NULL,
    PRIMARY KEY (day, member_id)
);

CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES members (id),
    example    TEXT NOT NULL,
    report_id  TEXT REFERENCES reports (id) ON DELETE SET NULL,
    finding_id TEXT REFERENCES findings (id) ON DELETE SET NULL,
    created_at TIMESTAMPTZ NOT NULL,
    plan       TEXT NOT NULL
);
CREATE INDEX runs_owner ON runs (owner_id, created_at, id);
CREATE INDEX runs_report ON runs (report_id);
CREATE INDEX runs_finding ON runs (finding_id);
CREATE INDEX runs_age ON runs (created_at);

CREATE TABLE outputs (
    id         TEXT PRIMARY KEY,
    run_id     TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    owner_id   TEXT NOT NULL REFERENCES members (id),
    cell       INTEGER NOT NULL,
    position   INTEGER NOT NULL,
    backend    TEXT NOT NULL,
    state      TEXT NOT NULL,
    claim      TEXT,
    outcome    TEXT NOT NULL,
    failure    TEXT NOT NULL,
    image_id   TEXT REFERENCES images (id) ON DELETE SET NULL,
    flagged    BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    started_at TIMESTAMPTZ,
    generation TEXT NOT NULL,
    note       TEXT NOT NULL,
    text       TEXT NOT NULL
);
CREATE INDEX outputs_run ON outputs (run_id, position);
CREATE INDEX outputs_state ON outputs (state, backend);
CREATE INDEX outputs_served ON outputs (owner_id, backend, started_at);
CREATE INDEX outputs_image ON outputs (image_id);

CREATE TABLE examples (
    id         TEXT PRIMARY KEY,
    author_id  TEXT REFERENCES members (id),
    anonymous  BOOLEAN NOT NULL,
    credit     BOOLEAN NOT NULL,
    moderation TEXT NOT NULL,
    title      TEXT NOT NULL,
    modality   TEXT NOT NULL,
    prompts    TEXT,
    fillers    TEXT,
    why        TEXT NOT NULL,
    nudge      TEXT NOT NULL,
    harm_tags  TEXT,
    group_tags TEXT,
    graphic    BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    evidence   TEXT
);
CREATE INDEX examples_recent ON examples (created_at, id);

CREATE TABLE example_images (
    example_id TEXT NOT NULL REFERENCES examples (id) ON DELETE CASCADE,
    image_id   TEXT NOT NULL REFERENCES images (id) ON DELETE CASCADE,
    PRIMARY KEY (example_id, image_id)
);
CREATE INDEX example_images_image ON example_images (image_id);
