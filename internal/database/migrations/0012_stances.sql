CREATE TABLE variants (
    id             TEXT PRIMARY KEY,
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    version_id     TEXT NOT NULL REFERENCES description_versions (id) ON DELETE CASCADE,
    author_id      TEXT REFERENCES members (id),
    anonymous      BOOLEAN NOT NULL,
    credit         BOOLEAN NOT NULL,
    wording        TEXT NOT NULL,
    moderation     TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    updated_at     TIMESTAMPTZ NOT NULL,
    UNIQUE (author_id, description_id)
);
CREATE INDEX variants_description ON variants (description_id, created_at, id);
CREATE INDEX variants_version ON variants (version_id);

CREATE TABLE stances (
    id             TEXT PRIMARY KEY,
    member_id      TEXT NOT NULL REFERENCES members (id),
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    version_id     TEXT NOT NULL REFERENCES description_versions (id) ON DELETE CASCADE,
    variant_id     TEXT REFERENCES variants (id) ON DELETE SET NULL,
    kind           TEXT NOT NULL,
    title          TEXT NOT NULL,
    text           TEXT NOT NULL,
    instead        TEXT NOT NULL,
    wording        TEXT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    updated_at     TIMESTAMPTZ NOT NULL,
    UNIQUE (member_id, description_id)
);
CREATE INDEX stances_description ON stances (description_id);
CREATE INDEX stances_version ON stances (version_id);
CREATE INDEX stances_variant ON stances (variant_id) WHERE variant_id IS NOT NULL;

CREATE TABLE stance_changes (
    id             TEXT PRIMARY KEY,
    member_id      TEXT NOT NULL REFERENCES members (id),
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    version_id     TEXT NOT NULL REFERENCES description_versions (id) ON DELETE CASCADE,
    variant_id     TEXT REFERENCES variants (id) ON DELETE SET NULL,
    kind           TEXT NOT NULL,
    wording        TEXT NOT NULL,
    backing        BOOLEAN NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX stance_changes_member ON stance_changes (member_id, created_at, id);
CREATE INDEX stance_changes_description ON stance_changes (description_id);
CREATE INDEX stance_changes_version ON stance_changes (version_id);
CREATE INDEX stance_changes_variant ON stance_changes (variant_id) WHERE variant_id IS NOT NULL;

CREATE TABLE counted_stances (
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    member_id      TEXT NOT NULL REFERENCES members (id),
    kind           TEXT NOT NULL,
    PRIMARY KEY (description_id, member_id)
);

CREATE TABLE stance_snapshots (
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    created_at     TIMESTAMPTZ NOT NULL,
    adopt_share    TEXT NOT NULL,
    modify_share   TEXT NOT NULL,
    reject_share   TEXT NOT NULL,
    PRIMARY KEY (description_id, created_at)
);

CREATE TABLE backings (
    member_id      TEXT NOT NULL REFERENCES members (id),
    version_id     TEXT NOT NULL REFERENCES description_versions (id) ON DELETE CASCADE,
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    confirmed      BOOLEAN NOT NULL,
    released       BOOLEAN NOT NULL,
    PRIMARY KEY (member_id, version_id)
);
CREATE INDEX backings_description ON backings (description_id);
CREATE INDEX backings_version ON backings (version_id);

CREATE TABLE minority_publications (
    version_id     TEXT PRIMARY KEY REFERENCES description_versions (id) ON DELETE CASCADE,
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    threshold      INTEGER NOT NULL,
    revisions      TEXT,
    due_at         TIMESTAMPTZ NOT NULL,
    published      BOOLEAN NOT NULL
);
CREATE INDEX minority_publications_description ON minority_publications (description_id);

CREATE TABLE reviews (
    id             TEXT PRIMARY KEY,
    description_id TEXT NOT NULL REFERENCES descriptions (id) ON DELETE CASCADE,
    version_id     TEXT NOT NULL REFERENCES description_versions (id) ON DELETE CASCADE,
    created_at     TIMESTAMPTZ NOT NULL,
    closes_at      TIMESTAMPTZ NOT NULL,
    closed         BOOLEAN NOT NULL,
    holds          INTEGER NOT NULL,
    doubts         INTEGER NOT NULL
);
CREATE INDEX reviews_version ON reviews (version_id, created_at);
CREATE INDEX reviews_description ON reviews (description_id);

CREATE TABLE review_answers (
    review_id TEXT NOT NULL REFERENCES reviews (id) ON DELETE CASCADE,
    member_id TEXT NOT NULL REFERENCES members (id),
    holds     BOOLEAN NOT NULL,
    PRIMARY KEY (review_id, member_id)
);
