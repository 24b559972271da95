CREATE TABLE instance (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    handle          TEXT NOT NULL DEFAULT '',
    url             TEXT NOT NULL DEFAULT '',
    federated       BOOLEAN NOT NULL DEFAULT FALSE,
    set_up_hash     TEXT NOT NULL DEFAULT '',
    set_up_at       TIMESTAMPTZ,
    charter_version INTEGER NOT NULL DEFAULT 0,
    public_version  BIGINT NOT NULL DEFAULT 0,
    ledger_seed     BYTEA,
    ledger_length   BIGINT NOT NULL DEFAULT 0
);
INSERT INTO instance (id) VALUES (1);

CREATE TABLE charter_versions (
    version     INTEGER PRIMARY KEY,
    document    TEXT NOT NULL,
    proposal_id TEXT,
    created_at  TIMESTAMPTZ NOT NULL
);

CREATE TABLE ledger_entries (
    seq        BIGINT PRIMARY KEY,
    kind       TEXT NOT NULL,
    actor_id   TEXT,
    subject_id TEXT,
    details    TEXT,
    created_at TIMESTAMPTZ NOT NULL,
    hash       TEXT NOT NULL,
    signature  TEXT NOT NULL
);
CREATE INDEX ledger_entries_subject ON ledger_entries (subject_id);

CREATE TABLE members (
    id              TEXT PRIMARY KEY,
    handle          TEXT NOT NULL,
    handle_key      TEXT NOT NULL UNIQUE,
    password_hash   TEXT NOT NULL,
    role            TEXT NOT NULL,
    state           TEXT NOT NULL,
    moderator_until TIMESTAMPTZ,
    suspended       BOOLEAN NOT NULL,
    anonymous_bars  INTEGER NOT NULL,
    joined_at       TIMESTAMPTZ NOT NULL,
    established_at  TIMESTAMPTZ NOT NULL,
    active_on       TIMESTAMPTZ NOT NULL,
    uninvited       BOOLEAN NOT NULL DEFAULT FALSE,

    language            TEXT NOT NULL DEFAULT '',
    welcome_dismissed   BOOLEAN NOT NULL DEFAULT FALSE,
    checklist_dismissed BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX members_joined ON members (joined_at, id);
CREATE INDEX members_moderators ON members (moderator_until) WHERE moderator_until IS NOT NULL;

CREATE TABLE logins (
    id          TEXT PRIMARY KEY,
    member_id   TEXT NOT NULL REFERENCES members (id),
    kind        TEXT NOT NULL,
    scope       TEXT NOT NULL,
    name        TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    expires_at  TIMESTAMPTZ,
    created_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX logins_member ON logins (member_id);

CREATE TABLE recovery_codes (
    secret_hash TEXT PRIMARY KEY,
    member_id   TEXT NOT NULL REFERENCES members (id)
);
CREATE INDEX recovery_codes_member ON recovery_codes (member_id);

CREATE TABLE sign_in_attempts (
    target_hash TEXT PRIMARY KEY,
    attempts    INTEGER NOT NULL,
    resets_at   TIMESTAMPTZ NOT NULL
);

CREATE TABLE invitations (
    id          TEXT PRIMARY KEY,
    secret_hash TEXT NOT NULL UNIQUE,
    creator_id  TEXT NOT NULL REFERENCES members (id),
    role        TEXT NOT NULL,
    max_uses    INTEGER NOT NULL,
    uses        INTEGER NOT NULL,
    expires_at  TIMESTAMPTZ NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX invitations_creator ON invitations (creator_id, created_at);

CREATE TABLE notifications (
    id         TEXT PRIMARY KEY,
    member_id  TEXT NOT NULL REFERENCES members (id),
    kind       TEXT NOT NULL,
    path       TEXT NOT NULL,
    seen       BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX notifications_member ON notifications (member_id, created_at, id);
CREATE INDEX notifications_unseen ON notifications (member_id, created_at, id) WHERE NOT seen;

CREATE TABLE muted_topics (
    member_id TEXT NOT NULL REFERENCES members (id),
    topic     TEXT NOT NULL,
    PRIMARY KEY (topic, member_id)
);

CREATE TABLE passkeys (
    id            TEXT PRIMARY KEY,
    member_id     TEXT NOT NULL REFERENCES members (id),
    name          TEXT NOT NULL,
    credential_id TEXT NOT NULL UNIQUE,
    credential    TEXT NOT NULL,
    created_at    TIMESTAMPTZ NOT NULL
);
CREATE INDEX passkeys_member ON passkeys (member_id);

CREATE TABLE passkey_challenges (
    challenge_hash TEXT PRIMARY KEY,
    member_id      TEXT REFERENCES members (id),
    ceremony       TEXT NOT NULL,
    expires_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX passkey_challenges_expiry ON passkey_challenges (expires_at);
