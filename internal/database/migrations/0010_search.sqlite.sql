-- An entry has the id of what it indexes.
CREATE TABLE search_entries (
    seq   INTEGER PRIMARY KEY,
    id    TEXT NOT NULL UNIQUE,
    kind  TEXT NOT NULL,
    words TEXT NOT NULL
);

-- Words arrive normalised, so the tokenizer has only to split at spaces. Without secure-delete they would outlive their rows.
CREATE VIRTUAL TABLE search_index USING fts5 (words, content = 'search_entries', content_rowid = 'seq', tokenize = 'ascii', columnsize = 0);
INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE search_index_terms USING fts5vocab (search_index, instance);

CREATE TRIGGER search_entry_added AFTER INSERT ON search_entries
BEGIN INSERT INTO search_index (rowid, words) VALUES (NEW.seq, NEW.words); END;
CREATE TRIGGER search_entry_removed AFTER DELETE ON search_entries
BEGIN INSERT INTO search_index (search_index, rowid, words) VALUES ('delete', OLD.seq, OLD.words); END;

-- An entry goes when its text does, whoever erases, purges or rewrites it.
CREATE TRIGGER reports_deleted AFTER DELETE ON reports
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
CREATE TRIGGER reports_unsaid AFTER UPDATE ON reports WHEN NEW.moderation = 'purged'
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;

CREATE TRIGGER comments_deleted AFTER DELETE ON comments
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
CREATE TRIGGER comments_unsaid AFTER UPDATE ON comments WHEN NEW.moderation = 'purged' OR NEW.text <> OLD.text
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;

CREATE TRIGGER descriptions_deleted AFTER DELETE ON descriptions
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
CREATE TRIGGER descriptions_unsaid AFTER UPDATE ON descriptions WHEN NEW.moderation = 'purged'
BEGIN DELETE FROM search_entries WHERE id = OLD.id OR id IN (SELECT id FROM findings WHERE description_id = OLD.id); END;

CREATE TRIGGER dissents_deleted AFTER DELETE ON dissents
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
CREATE TRIGGER dissents_unsaid AFTER UPDATE ON dissents WHEN NEW.moderation = 'purged' OR NEW.text <> OLD.text
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;

CREATE TRIGGER findings_deleted AFTER DELETE ON findings
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
CREATE TRIGGER findings_unsaid AFTER UPDATE ON findings WHEN NEW.moderation = 'purged' OR NEW.document <> OLD.document OR NEW.withdrawn_at IS NOT NULL
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;

CREATE TRIGGER drives_deleted AFTER DELETE ON drives
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
CREATE TRIGGER drives_unsaid AFTER UPDATE ON drives WHEN NEW.title = ''
BEGIN DELETE FROM search_entries WHERE id = OLD.id; END;
