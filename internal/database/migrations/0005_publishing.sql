CREATE TABLE findings (
    id             TEXT PRIMARY KEY,
    description_id TEXT REFERENCES descriptions (id),
    version_id     TEXT REFERENCES description_versions (id),
    proposal_id    TEXT REFERENCES proposals (id),
    minority       BOOLEAN NOT NULL DEFAULT FALSE,
    ledger_seq     BIGINT NOT NULL,
    digest         TEXT NOT NULL,
    touches        BIGINT NOT NULL DEFAULT 0,
    remote_iri     TEXT NOT NULL,
    remote_actor   TEXT NOT NULL,
    moderation     TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    updated_at     TIMESTAMPTZ NOT NULL,
    withdrawn_at   TIMESTAMPTZ,
    document       TEXT NOT NULL
);
CREATE INDEX findings_recent ON findings (created_at, id);
CREATE UNIQUE INDEX findings_description ON findings (description_id) WHERE withdrawn_at IS NULL;
CREATE UNIQUE INDEX findings_remote ON findings (remote_iri) WHERE remote_iri <> '';

CREATE TABLE finding_reports (
    finding_id  TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    revision_id TEXT NOT NULL REFERENCES report_revisions (id) ON DELETE CASCADE,
    PRIMARY KEY (finding_id, revision_id)
);
CREATE INDEX finding_reports_revision ON finding_reports (revision_id);
