CREATE TABLE pastes (
    conversation_id TEXT PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE,
    text            TEXT NOT NULL
);

ALTER TABLE conversation_turns ADD COLUMN left_out TEXT;
