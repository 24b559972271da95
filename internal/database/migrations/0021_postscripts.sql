-- What an author adds to a report, named apart from followups, which are members' answers to a practitioner.
ALTER TABLE follow_ups RENAME TO postscripts;
DROP INDEX follow_ups_report;
CREATE INDEX postscripts_report ON postscripts (report_id, created_at);
