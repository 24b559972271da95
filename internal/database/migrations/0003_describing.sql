CREATE TABLE descriptions (
    id                TEXT PRIMARY KEY,
    author_id         TEXT REFERENCES members (id),
    anonymous         BOOLEAN NOT NULL,
    credit            BOOLEAN NOT NULL,
    moderation        TEXT NOT NULL,
    version_id        TEXT NOT NULL,
    latest_version_id TEXT NOT NULL,
    withdrawn         BOOLEAN NOT NULL DEFAULT FALSE,
    created_at        TIMESTAMPTZ NOT NULL,
    updated_at        TIMESTAMPTZ NOT NULL
);
CREATE INDEX descriptions_recent ON descriptions (created_at, id);
CREATE INDEX descriptions_author ON descriptions (author_id);

CREATE TABLE description_versions (
    id             TEXT PRIMARY KEY,
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    author_id      TEXT REFERENCES members (id),
    withdrawn      BOOLEAN NOT NULL DEFAULT FALSE,
    title          TEXT NOT NULL,
    text           TEXT NOT NULL,
    instead        TEXT NOT NULL,
    systems        TEXT,
    harm_tags      TEXT,
    group_tags     TEXT,
    severity       TEXT NOT NULL,
    standing       TEXT NOT NULL,
    accepted_at    TIMESTAMPTZ,
    lapsed_at      TIMESTAMPTZ,
    created_at     TIMESTAMPTZ NOT NULL,
    UNIQUE (description_id, number)
);
CREATE INDEX description_versions_standing ON description_versions (standing);
CREATE INDEX description_versions_author ON description_versions (author_id);

CREATE TABLE description_reports (
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    report_id      TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    created_at     TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (description_id, report_id)
);
CREATE INDEX description_reports_report ON description_reports (report_id);

CREATE TABLE dissents (
    id             TEXT PRIMARY KEY,
    description_id TEXT NOT NULL REFERENCES descriptions (id),
    version_id     TEXT NOT NULL REFERENCES description_versions (id),
    parent_id      TEXT REFERENCES dissents (id),
    author_id      TEXT REFERENCES members (id),
    anonymous      BOOLEAN NOT NULL,
    credit         BOOLEAN NOT NULL,
    text           TEXT NOT NULL,
    shareable      BOOLEAN NOT NULL,
    withdrawn      BOOLEAN NOT NULL,
    edited_at      TIMESTAMPTZ,
    moderation     TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    updated_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX dissents_description ON dissents (description_id, created_at, id);
CREATE INDEX dissents_author ON dissents (author_id);

CREATE TABLE dissent_shares (
    dissent_id TEXT NOT NULL REFERENCES dissents (id) ON DELETE CASCADE,
    member_id  TEXT NOT NULL REFERENCES members (id),
    PRIMARY KEY (dissent_id, member_id)
);
CREATE INDEX dissent_shares_member ON dissent_shares (member_id);
