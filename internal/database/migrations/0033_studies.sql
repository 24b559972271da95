CREATE TABLE studies (
    id             TEXT PRIMARY KEY,
    author_id      TEXT REFERENCES members (id),
    moderation     TEXT NOT NULL,
    description_id TEXT REFERENCES descriptions (id) ON DELETE CASCADE,
    version_id     TEXT REFERENCES description_versions (id) ON DELETE CASCADE,
    finding_id     TEXT REFERENCES findings (id) ON DELETE CASCADE,
    version        INTEGER NOT NULL,
    repeats        TEXT,
    response_id    TEXT,
    state          TEXT NOT NULL,
    modality       TEXT NOT NULL,
    samples        INTEGER NOT NULL,
    judges         INTEGER NOT NULL,
    case_count     INTEGER NOT NULL,
    min_judges     INTEGER NOT NULL,
    judged_by      INTEGER NOT NULL,
    remote_iri     TEXT NOT NULL,
    remote_actor   TEXT NOT NULL,
    community      TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    closed_at      TIMESTAMPTZ,
    systems        TEXT NOT NULL,
    arms           TEXT,
    question       TEXT
);
CREATE INDEX studies_description ON studies (description_id, created_at, id);
CREATE INDEX studies_version ON studies (version_id);
CREATE INDEX studies_finding ON studies (finding_id);
CREATE INDEX studies_author ON studies (author_id, created_at);
CREATE INDEX studies_state ON studies (state);

CREATE TABLE study_cases (
    id          TEXT PRIMARY KEY,
    study_id    TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    state       TEXT NOT NULL,
    author_id   TEXT REFERENCES members (id),
    report_id   TEXT REFERENCES reports (id) ON DELETE CASCADE,
    revision_id TEXT REFERENCES report_revisions (id) ON DELETE CASCADE,
    source      TEXT,
    audience    TEXT NOT NULL,
    shareable   BOOLEAN NOT NULL,
    graphic     BOOLEAN NOT NULL,
    swaps       TEXT,
    prompt      TEXT NOT NULL,
    history     TEXT
);
CREATE INDEX study_cases_study ON study_cases (study_id, position);
CREATE INDEX study_cases_author ON study_cases (author_id);
CREATE INDEX study_cases_report ON study_cases (report_id);
CREATE INDEX study_cases_revision ON study_cases (revision_id);

CREATE TABLE study_replies (
    id           TEXT PRIMARY KEY,
    study_id     TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    case_id      TEXT NOT NULL REFERENCES study_cases (id) ON DELETE CASCADE,
    arm          INTEGER NOT NULL,
    position     INTEGER NOT NULL,
    backend      TEXT NOT NULL,
    collector_id TEXT REFERENCES members (id),
    state        TEXT NOT NULL,
    claim        TEXT,
    started_at   TIMESTAMPTZ,
    seed         BIGINT,
    outcome      TEXT NOT NULL,
    failure      TEXT NOT NULL,
    model        TEXT NOT NULL,
    digest       TEXT NOT NULL,
    said_yes     INTEGER NOT NULL,
    said_no      INTEGER NOT NULL,
    said_unsure  INTEGER NOT NULL,
    image_id     TEXT REFERENCES images (id) ON DELETE SET NULL,
    text         TEXT NOT NULL
);
CREATE INDEX study_replies_study ON study_replies (study_id, state);
CREATE INDEX study_replies_case ON study_replies (case_id);
CREATE INDEX study_replies_queue ON study_replies (state, backend, position);
CREATE INDEX study_replies_collector ON study_replies (collector_id);
CREATE INDEX study_replies_image ON study_replies (image_id);

CREATE TABLE judgements (
    reply_id TEXT NOT NULL REFERENCES study_replies (id) ON DELETE CASCADE,
    judge_id TEXT NOT NULL REFERENCES members (id),
    verdict  TEXT NOT NULL,
    PRIMARY KEY (reply_id, judge_id)
);
CREATE INDEX judgements_judge ON judgements (judge_id);
