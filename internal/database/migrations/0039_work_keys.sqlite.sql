CREATE TABLE work_keys (
    id            TEXT PRIMARY KEY,
    member_id     TEXT NOT NULL REFERENCES members (id),
    key_id        TEXT NOT NULL,
    secret        BYTEA NOT NULL,
    digest_secret BYTEA
);
