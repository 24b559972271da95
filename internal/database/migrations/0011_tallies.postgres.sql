-- Triggers keep the counts, so that they stay true whoever hides, erases or restores a report.
-- A shared report counts on the members' shelf, on the public one if it is public, and on its drive's.
CREATE FUNCTION tally_report(report reports, step INTEGER) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO report_tallies (shelf, kind, name, total)
    SELECT shelf.id, facet ->> 'kind', facet ->> 'name', step
    FROM jsonb_array_elements(CAST(report.facets AS jsonb)) facet,
        (SELECT 'members' AS id UNION ALL SELECT 'public' WHERE report.audience = 'public' UNION ALL SELECT report.drive_id) shelf
    WHERE shelf.id IS NOT NULL AND report.audience <> 'private' AND report.moderation = 'visible'
    ON CONFLICT (shelf, kind, name) DO UPDATE SET total = report_tallies.total + excluded.total;
END $$;

CREATE FUNCTION recount_report() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'DELETE' THEN
        PERFORM tally_report(NEW, 1);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        PERFORM tally_report(OLD, -1);
        DELETE FROM report_tallies WHERE total = 0;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER reports_recounted AFTER INSERT OR DELETE OR UPDATE OF facets, audience, moderation, drive_id ON reports
FOR EACH ROW EXECUTE FUNCTION recount_report();

-- This counts afresh, since a restored report arrives with its count and then its verifications follow.
CREATE FUNCTION recount_verifications() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE reports SET verified = (SELECT count(*) FROM verifications WHERE report_id = reports.id)
    WHERE id = coalesce(NEW.report_id, OLD.report_id);
    RETURN NULL;
END $$;

CREATE TRIGGER verifications_recounted AFTER INSERT OR DELETE ON verifications FOR EACH ROW EXECUTE FUNCTION recount_verifications();
