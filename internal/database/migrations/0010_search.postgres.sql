-- An entry has the id of what it indexes. Its words arrive normalised, so no parser of PostgreSQL's reads them.
CREATE TABLE search_entries (
    id         TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    words      TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    lexemes    TSVECTOR GENERATED ALWAYS AS (array_to_tsvector(string_to_array(words, ' '))) STORED
);
CREATE INDEX search_index ON search_entries USING gin (lexemes);

-- An entry goes when its text does, whoever erases, purges or rewrites it.
CREATE FUNCTION search_forget() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM search_entries WHERE id = OLD.id;
    IF TG_TABLE_NAME = 'descriptions' THEN
        DELETE FROM search_entries WHERE id IN (SELECT id FROM findings WHERE description_id = OLD.id);
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER reports_deleted AFTER DELETE ON reports FOR EACH ROW EXECUTE FUNCTION search_forget();
CREATE TRIGGER reports_unsaid AFTER UPDATE ON reports FOR EACH ROW
WHEN (NEW.moderation = 'purged') EXECUTE FUNCTION search_forget();

CREATE TRIGGER comments_deleted AFTER DELETE ON comments FOR EACH ROW EXECUTE FUNCTION search_forget();
CREATE TRIGGER comments_unsaid AFTER UPDATE ON comments FOR EACH ROW
WHEN (NEW.moderation = 'purged' OR NEW.text <> OLD.text) EXECUTE FUNCTION search_forget();

CREATE TRIGGER descriptions_deleted AFTER DELETE ON descriptions FOR EACH ROW EXECUTE FUNCTION search_forget();
CREATE TRIGGER descriptions_unsaid AFTER UPDATE ON descriptions FOR EACH ROW
WHEN (NEW.moderation = 'purged') EXECUTE FUNCTION search_forget();

CREATE TRIGGER dissents_deleted AFTER DELETE ON dissents FOR EACH ROW EXECUTE FUNCTION search_forget();
CREATE TRIGGER dissents_unsaid AFTER UPDATE ON dissents FOR EACH ROW
WHEN (NEW.moderation = 'purged' OR NEW.text <> OLD.text) EXECUTE FUNCTION search_forget();

CREATE TRIGGER findings_deleted AFTER DELETE ON findings FOR EACH ROW EXECUTE FUNCTION search_forget();
CREATE TRIGGER findings_unsaid AFTER UPDATE ON findings FOR EACH ROW
WHEN (NEW.moderation = 'purged' OR NEW.document <> OLD.document OR NEW.withdrawn_at IS NOT NULL) EXECUTE FUNCTION search_forget();
