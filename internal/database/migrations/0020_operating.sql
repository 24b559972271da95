CREATE TABLE task_results (
    task       TEXT PRIMARY KEY,
    failure    TEXT NOT NULL,
    updated_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE mailboxes (
    member_id        TEXT PRIMARY KEY REFERENCES members (id),
    address          TEXT NOT NULL,
    confirmed        BOOLEAN NOT NULL,
    frequency        TEXT NOT NULL,
    unsubscribe_key  TEXT NOT NULL UNIQUE,
    link_hash        TEXT NOT NULL,
    link_purpose     TEXT NOT NULL,
    link_asked_at    TIMESTAMPTZ NOT NULL,
    notified_through TIMESTAMPTZ NOT NULL
);
CREATE INDEX mailboxes_link ON mailboxes (link_hash);
