ALTER TABLE conversation_turns ADD COLUMN backend TEXT NOT NULL DEFAULT '';
ALTER TABLE conversation_turns ADD COLUMN system TEXT NOT NULL DEFAULT '';
ALTER TABLE conversation_turns ADD COLUMN generation TEXT;
ALTER TABLE conversation_turns ADD COLUMN reasoning TEXT NOT NULL DEFAULT '';
ALTER TABLE outputs ADD COLUMN reasoning TEXT NOT NULL DEFAULT '';
ALTER TABLE daily_usages ADD COLUMN chores INTEGER NOT NULL DEFAULT 0;
