-- Triggers keep the counts, so that they stay true whoever hides, erases or restores a report.
-- A shared report counts on the members' shelf, on the public one if it is public, and on its drive's.
CREATE FUNCTION tally_reports(batch reports[], step INTEGER) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO report_tallies (shelf, kind, name, total)
    SELECT shelf.id, facet ->> 'kind', facet ->> 'name', step * count(*)
    FROM unnest(batch) report, jsonb_array_elements(CAST(report.facets AS jsonb)) facet,
        unnest(ARRAY['members', nullif(report.audience, 'members'), report.drive_id]) shelf (id)
    WHERE shelf.id IS NOT NULL AND report.audience <> 'private' AND report.moderation = 'visible'
    GROUP BY 1, 2, 3
    ON CONFLICT (shelf, kind, name) DO UPDATE SET total = report_tallies.total + excluded.total;
    IF step < 0 THEN
        DELETE FROM report_tallies WHERE total = 0;
    END IF;
END $$;

CREATE FUNCTION recount_reports() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        PERFORM tally_reports(ARRAY[NEW], 1);
        PERFORM tally_reports(ARRAY[OLD], -1);
    ELSE
        PERFORM tally_reports(ARRAY(SELECT CAST(ROW(batch.*) AS reports) FROM batch), CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END);
    END IF;
    RETURN NULL;
END $$;

-- Whole statements are counted at once, because each update of a row slows the next in the same transaction.
CREATE TRIGGER reports_counted AFTER INSERT ON reports REFERENCING NEW TABLE AS batch
FOR EACH STATEMENT EXECUTE FUNCTION recount_reports();
CREATE TRIGGER reports_uncounted AFTER DELETE ON reports REFERENCING OLD TABLE AS batch
FOR EACH STATEMENT EXECUTE FUNCTION recount_reports();
CREATE TRIGGER reports_recounted AFTER UPDATE OF facets, audience, moderation, drive_id ON reports
FOR EACH ROW EXECUTE FUNCTION recount_reports();

-- This counts afresh, since a restored report arrives with its count and then its verifications follow.
CREATE FUNCTION recount_verifications() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE reports SET verified = (SELECT count(*) FROM verifications WHERE report_id = reports.id)
    WHERE id = coalesce(NEW.report_id, OLD.report_id);
    RETURN NULL;
END $$;

CREATE TRIGGER verifications_recounted AFTER INSERT OR DELETE ON verifications FOR EACH ROW EXECUTE FUNCTION recount_verifications();
