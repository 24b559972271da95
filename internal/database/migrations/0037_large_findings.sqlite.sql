-- A finding lists its reports, and decides how many fit in one answer, without reading their evidence.
ALTER TABLE report_revisions ADD COLUMN evidence_pieces BIGINT NOT NULL DEFAULT 0;
ALTER TABLE report_revisions ADD COLUMN evidence_bytes BIGINT NOT NULL DEFAULT 0;
UPDATE report_revisions SET evidence_pieces = json_array_length(evidence), evidence_bytes = octet_length(evidence) WHERE evidence LIKE '[%';

-- The evidence of a received finding that is too large for one document. The id is that of the revision at its origin.
CREATE TABLE received_evidence (
    finding_id     TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    id             TEXT NOT NULL,
    evidence_bytes BIGINT NOT NULL,
    evidence       TEXT NOT NULL,
    PRIMARY KEY (finding_id, id)
);

UPDATE findings SET document = replace(document, '"content":{"title"', '"content":{"incomplete":true,"title"')
WHERE id IN (SELECT finding_id FROM remote_posts WHERE abridged);
