CREATE TABLE conversations (
    id          TEXT PRIMARY KEY,
    member_id   TEXT NOT NULL REFERENCES members (id),
    origin      TEXT NOT NULL,
    title       TEXT NOT NULL,
    system      TEXT NOT NULL,
    backend     TEXT NOT NULL,
    context     TEXT,
    warnings    TEXT,
    fingerprint TEXT NOT NULL,
    started_at  TIMESTAMPTZ NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    updated_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX conversations_recent ON conversations (member_id, updated_at, id);
CREATE INDEX conversations_fingerprint ON conversations (member_id, fingerprint);
CREATE INDEX conversations_age ON conversations (updated_at);

CREATE TABLE conversation_turns (
    id              TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position        INTEGER NOT NULL,
    role            TEXT NOT NULL,
    text            TEXT NOT NULL,
    model           TEXT NOT NULL,
    outcome         TEXT NOT NULL,
    guidance        TEXT NOT NULL,
    unguided        TEXT,
    files           TEXT
);
CREATE INDEX conversation_turns_order ON conversation_turns (conversation_id, position);

CREATE TABLE turn_images (
    id              TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    turn_id         TEXT NOT NULL REFERENCES conversation_turns (id) ON DELETE CASCADE,
    position        INTEGER NOT NULL,
    image_id        TEXT REFERENCES images (id) ON DELETE SET NULL,
    prompt          TEXT NOT NULL
);
CREATE INDEX turn_images_conversation ON turn_images (conversation_id);
CREATE INDEX turn_images_turn ON turn_images (turn_id);
CREATE INDEX turn_images_image ON turn_images (image_id);

CREATE TABLE turn_flags (
    id              TEXT PRIMARY KEY,
    member_id       TEXT NOT NULL REFERENCES members (id),
    conversation_id TEXT REFERENCES conversations (id) ON DELETE SET NULL,
    turn_id         TEXT UNIQUE REFERENCES conversation_turns (id) ON DELETE SET NULL,
    reason          TEXT NOT NULL,
    avoid           TEXT NOT NULL,
    steer           BOOLEAN NOT NULL,
    created_at      TIMESTAMPTZ NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);
CREATE INDEX turn_flags_member ON turn_flags (member_id, created_at, id);
CREATE INDEX turn_flags_conversation ON turn_flags (conversation_id);

CREATE TABLE turn_flag_revisions (
    id         TEXT PRIMARY KEY,
    flag_id    TEXT NOT NULL REFERENCES turn_flags (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    reason     TEXT NOT NULL,
    avoid      TEXT NOT NULL,
    steer      BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    UNIQUE (flag_id, number)
);

CREATE TABLE guidance_settings (
    member_id          TEXT PRIMARY KEY REFERENCES members (id),
    enabled            BOOLEAN NOT NULL,
    keep_gateway_chats BOOLEAN NOT NULL
);

CREATE TABLE guidance_mutes (
    member_id TEXT NOT NULL REFERENCES members (id),
    line_id   TEXT NOT NULL,
    PRIMARY KEY (member_id, line_id)
);

CREATE TABLE adopted_findings (
    member_id  TEXT NOT NULL REFERENCES members (id),
    finding_id TEXT NOT NULL,
    title      TEXT NOT NULL,
    text       TEXT NOT NULL,
    instead    TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (member_id, finding_id)
);

CREATE TABLE imports (
    id         TEXT PRIMARY KEY,
    member_id  TEXT NOT NULL REFERENCES members (id),
    state      TEXT NOT NULL,
    size       BIGINT NOT NULL,
    percent    INTEGER NOT NULL,
    choice     TEXT,
    tally      TEXT,
    failure    TEXT,
    created_at TIMESTAMPTZ NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX imports_member ON imports (member_id);

CREATE TABLE import_chunks (
    import_id TEXT NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    data      BYTEA NOT NULL,
    PRIMARY KEY (import_id, position)
);

CREATE TABLE import_entries (
    id         TEXT PRIMARY KEY,
    import_id  TEXT NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    title      TEXT NOT NULL,
    title_key  TEXT NOT NULL,
    system     TEXT NOT NULL,
    turns      INTEGER NOT NULL,
    started_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX import_entries_recent ON import_entries (import_id, started_at, id);
