ALTER TABLE report_revisions ADD COLUMN happened_on TEXT NOT NULL DEFAULT '';
ALTER TABLE reports ADD COLUMN recorded BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE sheets (
    id         TEXT PRIMARY KEY,
    member_id  TEXT NOT NULL REFERENCES members (id),
    state      TEXT NOT NULL,
    audience   TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    due_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX sheets_member ON sheets (member_id, created_at, id);

CREATE TABLE sheet_parts (
    id       TEXT PRIMARY KEY,
    sheet_id TEXT NOT NULL REFERENCES sheets (id) ON DELETE CASCADE,
    data     BYTEA NOT NULL
);
CREATE INDEX sheet_parts_sheet ON sheet_parts (sheet_id);

CREATE TABLE sheet_rows (
    id          TEXT PRIMARY KEY,
    sheet_id    TEXT NOT NULL REFERENCES sheets (id) ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    state       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    report_id   TEXT REFERENCES reports (id) ON DELETE SET NULL,
    claim_hash  TEXT NOT NULL,
    claim_until TIMESTAMPTZ,
    problems    TEXT,
    pending     TEXT
);
CREATE INDEX sheet_rows_sheet ON sheet_rows (sheet_id, state, number);
CREATE INDEX sheet_rows_fingerprint ON sheet_rows (fingerprint);
CREATE INDEX sheet_rows_report ON sheet_rows (report_id);
CREATE INDEX sheet_rows_claim ON sheet_rows (claim_hash);
