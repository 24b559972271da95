CREATE TABLE proposals (
    id           TEXT PRIMARY KEY,
    kind         TEXT NOT NULL,
    proposer_id  TEXT REFERENCES members (id),
    reason       TEXT NOT NULL,
    moderation   TEXT NOT NULL,
    subject_id   TEXT,
    matter       TEXT NOT NULL,
    election     TEXT NOT NULL,
    decided_by   TEXT NOT NULL,
    rule         TEXT NOT NULL,
    quorum       INTEGER NOT NULL,
    electorate   INTEGER NOT NULL,
    duration     BIGINT NOT NULL,
    delay        BIGINT NOT NULL,
    state        TEXT NOT NULL,
    closes_at    TIMESTAMPTZ NOT NULL,
    remind_at    TIMESTAMPTZ,
    extended     BOOLEAN NOT NULL,
    closed_at    TIMESTAMPTZ,
    yes_ballots  INTEGER NOT NULL,
    no_ballots   INTEGER NOT NULL,
    abstentions  INTEGER NOT NULL,
    effective_at TIMESTAMPTZ,
    enacted_at   TIMESTAMPTZ,
    created_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX proposals_recent ON proposals (created_at, id);
CREATE INDEX proposals_subject ON proposals (subject_id);
CREATE INDEX proposals_closing ON proposals (state, closes_at);
CREATE INDEX proposals_waiting ON proposals (state, enacted_at, effective_at);

CREATE TABLE voters (
    proposal_id TEXT NOT NULL REFERENCES proposals (id),
    member_id   TEXT NOT NULL REFERENCES members (id),
    receipt     TEXT NOT NULL,
    choice      TEXT NOT NULL,
    approved    TEXT NOT NULL,
    PRIMARY KEY (proposal_id, member_id)
);
CREATE INDEX voters_member ON voters (member_id);
CREATE INDEX voters_waiting ON voters (proposal_id, choice);

CREATE TABLE ballots (
    proposal_id TEXT NOT NULL REFERENCES proposals (id),
    receipt     TEXT NOT NULL,
    choice      TEXT NOT NULL,
    approved    TEXT NOT NULL,
    PRIMARY KEY (proposal_id, receipt)
);

CREATE TABLE remarks (
    id          TEXT PRIMARY KEY,
    proposal_id TEXT NOT NULL REFERENCES proposals (id),
    author_id   TEXT REFERENCES members (id),
    anonymous   BOOLEAN NOT NULL,
    credit      BOOLEAN NOT NULL,
    text        TEXT NOT NULL,
    outcome     BOOLEAN NOT NULL,
    moderation  TEXT NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX remarks_proposal ON remarks (proposal_id, created_at, id);
CREATE INDEX remarks_author ON remarks (author_id);
