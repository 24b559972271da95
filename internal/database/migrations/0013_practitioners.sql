CREATE TABLE responses (
    id            TEXT PRIMARY KEY,
    finding_id    TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    author_id     TEXT REFERENCES members (id),
    anonymous     BOOLEAN NOT NULL,
    credit        BOOLEAN NOT NULL,
    kind          TEXT NOT NULL,
    version       TEXT NOT NULL,
    remote_iri    TEXT NOT NULL,
    remote_actor  TEXT NOT NULL,
    remote_handle TEXT NOT NULL,
    held          BOOLEAN NOT NULL,
    withdrawn     BOOLEAN NOT NULL,
    moderation    TEXT NOT NULL,
    created_at    TIMESTAMPTZ NOT NULL,
    text          TEXT NOT NULL
);
CREATE INDEX responses_finding ON responses (finding_id, created_at);
CREATE INDEX responses_author ON responses (author_id);
CREATE INDEX responses_actor ON responses (remote_actor);
CREATE UNIQUE INDEX responses_remote ON responses (remote_iri) WHERE remote_iri <> '';

CREATE TABLE followups (
    id          TEXT PRIMARY KEY,
    finding_id  TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    response_id TEXT NOT NULL REFERENCES responses (id) ON DELETE CASCADE,
    author_id   TEXT REFERENCES members (id),
    anonymous   BOOLEAN NOT NULL,
    credit      BOOLEAN NOT NULL,
    outcome     TEXT NOT NULL,
    report_id   TEXT REFERENCES reports (id) ON DELETE SET NULL,
    shareable   BOOLEAN NOT NULL,
    moderation  TEXT NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    text        TEXT NOT NULL
);
CREATE INDEX followups_finding ON followups (finding_id);
CREATE INDEX followups_response ON followups (response_id);
CREATE INDEX followups_report ON followups (report_id);
CREATE UNIQUE INDEX followups_one_retest ON followups (author_id, response_id) WHERE outcome <> '';

CREATE TABLE speakerships (
    id            TEXT PRIMARY KEY,
    member_id     TEXT UNIQUE REFERENCES members (id),
    remote_actor  TEXT NOT NULL,
    remote_handle TEXT NOT NULL,
    developer     TEXT NOT NULL,
    proposal_id   TEXT NOT NULL REFERENCES proposals (id),
    created_at    TIMESTAMPTZ NOT NULL
);

CREATE TABLE saved_filters (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES members (id),
    name       TEXT NOT NULL,
    query      TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    UNIQUE (owner_id, name)
);

CREATE TABLE desk_visits (
    member_id  TEXT PRIMARY KEY REFERENCES members (id),
    visited_on TIMESTAMPTZ NOT NULL,
    shown      TIMESTAMPTZ NOT NULL,
    seen       TIMESTAMPTZ NOT NULL
);

CREATE TABLE webhooks (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES members (id),
    url        TEXT NOT NULL,
    secret     TEXT NOT NULL,
    query      TEXT NOT NULL,
    paused     BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX webhooks_owner ON webhooks (owner_id);

CREATE TABLE webhook_findings (
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    webhook_id TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    PRIMARY KEY (finding_id, webhook_id)
);
CREATE INDEX webhook_findings_webhook ON webhook_findings (webhook_id);

CREATE TABLE webhook_calls (
    id         TEXT PRIMARY KEY,
    webhook_id TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    finding_id TEXT REFERENCES findings (id) ON DELETE CASCADE,
    event      TEXT NOT NULL,
    state      TEXT NOT NULL,
    attempts   BIGINT NOT NULL,
    next_at    TIMESTAMPTZ NOT NULL,
    status     BIGINT NOT NULL,
    problem    TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX webhook_calls_log ON webhook_calls (webhook_id, created_at, id);
CREATE INDEX webhook_calls_finding ON webhook_calls (finding_id);
CREATE INDEX webhook_calls_due ON webhook_calls (next_at) WHERE state = 'pending';
