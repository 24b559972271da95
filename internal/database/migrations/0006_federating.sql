CREATE TABLE actor_keys (
    actor       TEXT PRIMARY KEY,
    private_key BYTEA NOT NULL
);

CREATE TABLE remote_actors (
    iri          TEXT PRIMARY KEY,
    domain       TEXT NOT NULL,
    handle       TEXT NOT NULL,
    name         TEXT NOT NULL,
    url          TEXT NOT NULL,
    inbox        TEXT NOT NULL,
    shared_inbox TEXT NOT NULL,
    outbox       TEXT NOT NULL,
    by_approval  BOOLEAN NOT NULL,
    keys         TEXT NOT NULL,
    blocked      BOOLEAN NOT NULL,
    fetched_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX remote_actors_domain ON remote_actors (domain);

CREATE TABLE activity_records (
    digest     TEXT PRIMARY KEY,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE peer_rules (
    id          TEXT PRIMARY KEY,
    domain      TEXT NOT NULL UNIQUE,
    policy      TEXT NOT NULL,
    reason      TEXT NOT NULL,
    author_id   TEXT REFERENCES members (id),
    proposal_id TEXT REFERENCES proposals (id),
    displaces   TEXT REFERENCES proposals (id),
    created_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX peer_rules_recent ON peer_rules (created_at, id);

CREATE TABLE peers (
    id            TEXT PRIMARY KEY,
    origin        TEXT NOT NULL UNIQUE,
    lease         TEXT,
    due_at        TIMESTAMPTZ NOT NULL,
    asked_to_wait BOOLEAN NOT NULL,
    failures      INTEGER NOT NULL,
    failing_since TIMESTAMPTZ,
    last_error    TEXT NOT NULL,
    last_error_at TIMESTAMPTZ,
    delivered_at  TIMESTAMPTZ,
    created_at    TIMESTAMPTZ NOT NULL
);
CREATE INDEX peers_lease ON peers (lease) WHERE lease IS NOT NULL;
CREATE INDEX peers_recent ON peers (created_at, id);

CREATE TABLE deliveries (
    id         TEXT PRIMARY KEY,
    origin     TEXT NOT NULL REFERENCES peers (origin),
    seq        BIGINT NOT NULL UNIQUE,
    inbox      TEXT NOT NULL,
    kind       TEXT NOT NULL,
    subject_id TEXT,
    actor      TEXT NOT NULL,
    object     TEXT NOT NULL,
    instrument TEXT NOT NULL,
    held       BOOLEAN NOT NULL,
    refused_at TIMESTAMPTZ,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX deliveries_queue ON deliveries (origin, seq);

CREATE TABLE followers (
    id         TEXT PRIMARY KEY,
    actor      TEXT NOT NULL REFERENCES remote_actors (iri) ON DELETE CASCADE,
    target     TEXT NOT NULL,
    state      TEXT NOT NULL,
    follow_iri TEXT NOT NULL,
    asked_at   TIMESTAMPTZ NOT NULL,
    left_at    TIMESTAMPTZ,
    created_at TIMESTAMPTZ NOT NULL,
    UNIQUE (actor, target)
);

CREATE TABLE subscriptions (
    id           TEXT PRIMARY KEY,
    actor        TEXT NOT NULL UNIQUE REFERENCES remote_actors (iri),
    state        TEXT NOT NULL,
    images       BOOLEAN NOT NULL,
    checked_at   TIMESTAMPTZ NOT NULL,
    caught_up_at TIMESTAMPTZ,
    created_at   TIMESTAMPTZ NOT NULL
);

CREATE TABLE posts (
    id           TEXT PRIMARY KEY,
    finding_id   TEXT NOT NULL REFERENCES findings (id),
    dissent_id   TEXT,
    digest       TEXT NOT NULL,
    revised_at   TIMESTAMPTZ NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL,
    withdrawn_at TIMESTAMPTZ
);
CREATE INDEX posts_finding ON posts (finding_id);
CREATE INDEX posts_recent ON posts (created_at, id);

CREATE TABLE remote_posts (
    finding_id  TEXT PRIMARY KEY REFERENCES findings (id) ON DELETE CASCADE,
    owner       TEXT NOT NULL REFERENCES remote_actors (iri),
    revised_at  TIMESTAMPTZ NOT NULL,
    abridged    BOOLEAN NOT NULL,
    based_on    TEXT
);

CREATE TABLE provenances (
    description_id TEXT PRIMARY KEY REFERENCES descriptions (id) ON DELETE CASCADE,
    finding_id     TEXT NOT NULL REFERENCES findings (id),
    source         TEXT NOT NULL,
    words          TEXT NOT NULL
);
CREATE INDEX provenances_finding ON provenances (finding_id);

CREATE TABLE uptakes (
    iri        TEXT PRIMARY KEY,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    owner      TEXT NOT NULL REFERENCES remote_actors (iri),
    community  TEXT NOT NULL,
    url        TEXT NOT NULL,
    position   TEXT NOT NULL,
    revised_at TIMESTAMPTZ NOT NULL,
    endorsed   BOOLEAN NOT NULL
);
CREATE INDEX uptakes_finding ON uptakes (finding_id);

CREATE TABLE outside_replies (
    id         TEXT PRIMARY KEY,
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    parent_id  TEXT,
    iri        TEXT NOT NULL UNIQUE,
    actor      TEXT NOT NULL REFERENCES remote_actors (iri),
    url        TEXT NOT NULL,
    html       TEXT NOT NULL,
    warning    TEXT NOT NULL,
    held       BOOLEAN NOT NULL,
    deleted    BOOLEAN NOT NULL,
    edited     BOOLEAN NOT NULL,
    in_group   BOOLEAN NOT NULL,
    moderation TEXT NOT NULL,
    revised_at TIMESTAMPTZ NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX outside_replies_thread ON outside_replies (finding_id, created_at, id);
CREATE INDEX outside_replies_actor ON outside_replies (actor);
CREATE INDEX outside_replies_recent ON outside_replies (held, created_at, id);

CREATE TABLE reply_allowances (
    domain    TEXT NOT NULL,
    renews_at TIMESTAMPTZ NOT NULL,
    used      BIGINT NOT NULL,
    PRIMARY KEY (domain, renews_at)
);

CREATE TABLE forwarded_complaints (
    id         TEXT PRIMARY KEY,
    author_id  TEXT NOT NULL REFERENCES members (id),
    owner      TEXT NOT NULL,
    object     TEXT NOT NULL,
    in_group   BOOLEAN NOT NULL,
    reason     TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE remote_pictures (
    id         TEXT PRIMARY KEY,
    finding_id TEXT REFERENCES findings (id) ON DELETE SET NULL,
    source     TEXT NOT NULL,
    piece      INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    alt        TEXT NOT NULL,
    flagged    BOOLEAN NOT NULL,
    type       TEXT NOT NULL
);
CREATE INDEX remote_pictures_finding ON remote_pictures (finding_id);
