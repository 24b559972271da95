CREATE TABLE moderation_acts (
    id           TEXT PRIMARY KEY,
    kind         TEXT NOT NULL,
    target_kind  TEXT NOT NULL,
    target_id    TEXT NOT NULL,
    moderator_id TEXT NOT NULL REFERENCES members (id),
    member_id    TEXT REFERENCES members (id),
    anonymous    BOOLEAN NOT NULL,
    common       BOOLEAN NOT NULL,
    grounds      TEXT NOT NULL,
    reason       TEXT NOT NULL,
    salt         TEXT NOT NULL,
    state        TEXT NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX moderation_acts_recent ON moderation_acts (created_at, id);
CREATE INDEX moderation_acts_target ON moderation_acts (target_id);
CREATE INDEX moderation_acts_member ON moderation_acts (member_id);

CREATE TABLE complaints (
    id             TEXT PRIMARY KEY,
    target_kind    TEXT NOT NULL,
    target_id      TEXT NOT NULL,
    complainant_id TEXT REFERENCES members (id),
    origin         TEXT NOT NULL,
    reason         TEXT NOT NULL,
    answered       BOOLEAN NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX complaints_waiting ON complaints (created_at, id) WHERE NOT answered;
CREATE INDEX complaints_target ON complaints (target_id);
CREATE INDEX complaints_complainant ON complaints (complainant_id, created_at);

CREATE TABLE appeals (
    act_id       TEXT PRIMARY KEY REFERENCES moderation_acts (id),
    appellant_id TEXT REFERENCES members (id),
    statement    TEXT NOT NULL,
    state        TEXT NOT NULL,
    closes_at    TIMESTAMPTZ NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX appeals_closing ON appeals (state, closes_at);
CREATE INDEX appeals_appellant ON appeals (appellant_id);

CREATE TABLE jurors (
    act_id    TEXT NOT NULL REFERENCES appeals (act_id),
    member_id TEXT NOT NULL REFERENCES members (id),
    verdict   TEXT NOT NULL,
    PRIMARY KEY (act_id, member_id)
);
CREATE INDEX jurors_member ON jurors (member_id);

CREATE TABLE merges (
    id        TEXT PRIMARY KEY,
    kind      TEXT NOT NULL,
    duplicate TEXT NOT NULL,
    original  TEXT NOT NULL,
    in_force  BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX merges_duplicate ON merges (kind, duplicate) WHERE in_force;
