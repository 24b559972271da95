CREATE TABLE check_ins (
    conversation_id TEXT PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE,
    due_at          TIMESTAMPTZ NOT NULL,
    asked           BOOLEAN NOT NULL,
    answer          TEXT NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);
CREATE INDEX check_ins_due ON check_ins (asked, due_at);
