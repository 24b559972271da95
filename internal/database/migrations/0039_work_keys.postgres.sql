-- Unlogged, so that a key that has been destroyed is in no write-ahead log, archive or replica.
CREATE UNLOGGED TABLE work_keys (
    id            TEXT PRIMARY KEY,
    member_id     TEXT NOT NULL REFERENCES members (id),
    key_id        TEXT NOT NULL,
    secret        BYTEA NOT NULL,
    digest_secret BYTEA
);
