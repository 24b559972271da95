-- Every handle so far is ASCII, for which this is what accounts.HandleLook gives.
ALTER TABLE members ADD COLUMN handle_look TEXT NOT NULL DEFAULT '';
UPDATE members SET handle_look = replace(replace(replace(lower(replace(handle, 'I', 'l')), '0', 'o'), '1', 'l'), 'm', 'rn');
CREATE INDEX members_handle_look ON members (handle_look);

CREATE TABLE translations (
    id             TEXT PRIMARY KEY,
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    version_id     TEXT NOT NULL REFERENCES description_versions (id) ON DELETE CASCADE,
    author_id      TEXT REFERENCES members (id),
    anonymous      BOOLEAN NOT NULL,
    credit         BOOLEAN NOT NULL,
    language       TEXT NOT NULL,
    title          TEXT NOT NULL,
    text           TEXT NOT NULL,
    instead        TEXT NOT NULL,
    moderation     TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    updated_at     TIMESTAMPTZ NOT NULL,
    UNIQUE (author_id, version_id, language)
);
CREATE INDEX translations_version ON translations (version_id);
CREATE INDEX translations_description ON translations (description_id);
