-- Triggers keep the counts, so that they stay true whoever hides, erases or restores a report.
-- A shared report counts on the members' shelf, on the public one if it is public, and on its drive's.

-- A view with a trigger is SQLite's nearest thing to a procedure.
CREATE VIEW tally_report (facets, audience, moderation, drive_id, step) AS SELECT NULL, NULL, NULL, NULL, NULL WHERE FALSE;
CREATE TRIGGER tally_report_called INSTEAD OF INSERT ON tally_report WHEN NEW.audience <> 'private' AND NEW.moderation = 'visible'
BEGIN
    INSERT INTO report_tallies (shelf, kind, name, total)
    SELECT shelf.id, facet.value ->> 'kind', facet.value ->> 'name', NEW.step
    FROM json_each(NEW.facets) facet,
        (SELECT 'members' AS id UNION ALL SELECT 'public' WHERE NEW.audience = 'public' UNION ALL SELECT NEW.drive_id) shelf
    WHERE shelf.id IS NOT NULL
    ON CONFLICT (shelf, kind, name) DO UPDATE SET total = total + excluded.total;
    DELETE FROM report_tallies WHERE total = 0;
END;

CREATE TRIGGER reports_counted AFTER INSERT ON reports
BEGIN INSERT INTO tally_report VALUES (NEW.facets, NEW.audience, NEW.moderation, NEW.drive_id, 1); END;
CREATE TRIGGER reports_uncounted AFTER DELETE ON reports
BEGIN INSERT INTO tally_report VALUES (OLD.facets, OLD.audience, OLD.moderation, OLD.drive_id, -1); END;
CREATE TRIGGER reports_recounted AFTER UPDATE OF facets, audience, moderation, drive_id ON reports
BEGIN
    INSERT INTO tally_report VALUES (NEW.facets, NEW.audience, NEW.moderation, NEW.drive_id, 1),
        (OLD.facets, OLD.audience, OLD.moderation, OLD.drive_id, -1);
END;

-- These count afresh, since a restored report arrives with its count and then its verifications follow.
CREATE TRIGGER verifications_added AFTER INSERT ON verifications
BEGIN UPDATE reports SET verified = (SELECT count(*) FROM verifications WHERE report_id = reports.id) WHERE id = NEW.report_id; END;
CREATE TRIGGER verifications_removed AFTER DELETE ON verifications
BEGIN UPDATE reports SET verified = (SELECT count(*) FROM verifications WHERE report_id = reports.id) WHERE id = OLD.report_id; END;
