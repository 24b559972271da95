ALTER TABLE posts ADD COLUMN inlined BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE posts ADD COLUMN touches_at_upgrade BIGINT;
ALTER TABLE posts ADD COLUMN alias_id TEXT;
ALTER TABLE posts ADD COLUMN deletion_repeated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE posts SET inlined = TRUE, touches_at_upgrade = (SELECT touches FROM findings WHERE findings.id = posts.finding_id)
    WHERE dissent_id IS NULL AND withdrawn_at IS NULL;
CREATE INDEX posts_alias ON posts (alias_id) WHERE alias_id IS NOT NULL;

CREATE TABLE holders (
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    inbox      TEXT NOT NULL,
    domain     TEXT NOT NULL,
    actor      TEXT NOT NULL,
    PRIMARY KEY (finding_id, inbox)
);
INSERT INTO holders (finding_id, inbox, domain, actor)
    SELECT seen.finding_id, remote_actors.shared_inbox, min(remote_actors.domain), min(remote_actors.iri)
    FROM (SELECT finding_id, actor FROM outside_replies
          UNION SELECT finding_id, remote_actor FROM responses
          UNION SELECT finding_id, owner FROM uptakes) AS seen
    JOIN remote_actors ON remote_actors.iri = seen.actor
    GROUP BY seen.finding_id, remote_actors.shared_inbox;

CREATE TABLE shared_contributions (
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    subject_id TEXT NOT NULL,
    kind       TEXT NOT NULL,
    digest     TEXT NOT NULL,
    author_id  TEXT REFERENCES members (id),
    PRIMARY KEY (finding_id, subject_id)
);
CREATE INDEX shared_contributions_author ON shared_contributions (author_id);

CREATE TABLE withdrawals (
    id         TEXT PRIMARY KEY,
    author_id  TEXT NOT NULL REFERENCES members (id),
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    subject_id TEXT NOT NULL,
    kind       TEXT NOT NULL,
    batch      TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX withdrawals_author ON withdrawals (author_id, created_at, id);
CREATE INDEX withdrawals_finding ON withdrawals (finding_id);

CREATE TABLE withdrawal_deliveries (
    delivery_id TEXT PRIMARY KEY,
    batch       TEXT NOT NULL,
    origin      TEXT NOT NULL,
    accepted    BOOLEAN NOT NULL
);
CREATE INDEX withdrawal_deliveries_batch ON withdrawal_deliveries (batch);

ALTER TABLE remote_actors ADD COLUMN lifted_at TIMESTAMPTZ;
ALTER TABLE remote_posts ADD COLUMN stripped BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE outside_replies ADD COLUMN checked_at TIMESTAMPTZ;

ALTER TABLE responses ADD COLUMN progress TEXT NOT NULL DEFAULT '';
ALTER TABLE responses ADD COLUMN verdict TEXT NOT NULL DEFAULT '';
ALTER TABLE responses ADD COLUMN answers INTEGER NOT NULL DEFAULT 0;

ALTER TABLE findings ADD COLUMN kept_systems TEXT;
ALTER TABLE findings ADD COLUMN contributions TEXT;
ALTER TABLE findings ADD COLUMN taken_back_at TIMESTAMPTZ;
