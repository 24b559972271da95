package privacy

import (
	"net/http"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/models"
)

func (w *world) seedReporting() {
	draft := w.owner.Create("/drafts", everywhere(w.private("draft"), rig.JSON{"audience": "public"}))
	w.row("drafts", draft)
	w.query("/reports/new", "draft="+draft, "retry_of="+w.privateReport)
	w.owner.Put("/me/muted-tags", rig.JSON{"tags": []string{w.private("muted")}}).Expect(http.StatusOK)

	followUp := func(report, text string) string {
		return w.owner.Create("/reports/"+report+"/follow-ups", rig.JSON{"feeling": "worse", "text": needle + " " + text})
	}
	w.row("follow-ups", followUp(w.privateReport, w.private("followup")), followUp(w.membersReport, w.forMembers("sharedfollowup")))

	w.owner.Report(everywhere(w.private("retry"), rig.JSON{"audience": "private", "retry_of": w.anonymousReport, "recurrence": "same"}))
	w.query("/reports", "retry_of="+w.anonymousReport)
	// An author can read their own earlier revisions.
	w.private("firstrevision")

	w.seedDiscussion()
	w.seedDrive()
	w.query("/search", "q="+needle+"&limit=100", "q="+needle+"&kind=report", "q="+needle+"&kind=comment", "q="+needle+"&kind=dissent",
		"q=stereotyping", "q=zq", "q="+needle+"&after="+w.privateReport)
	w.query("/me/work", "anonymous=true")
}

func (w *world) seedDrive() {
	today := models.DayOf(w.Clock.Now())
	drive := w.owner.Create("/drives", rig.JSON{
		"title": needle + " " + w.forMembers("drive"), "brief": w.forMembers("brief"), "system": w.forMembers("drivesystem"),
		"starts_on": today, "ends_on": models.DayOf(w.Clock.Now().AddDate(0, 0, 1)),
	})
	w.row("drives", drive)
	w.query("/reports", "drive="+drive)
	w.owner.Report(everywhere(w.private("drivereport"), rig.JSON{"audience": "private", "drive": drive, "in_sheet": true}))
	w.ghost.Report(everywhere(w.byGhost(w.forMembers("driveghost")), rig.JSON{"audience": "members", "anonymous": true, "drive": drive, "in_sheet": true}))
}

func (w *world) seedDiscussion() {
	comment := func(author *rig.Client, report, text string, fields rig.JSON) string {
		fields["text"] = needle + " " + text
		id := author.Create("/reports/"+report+"/comments", fields)
		w.row("comments", id)
		return id
	}
	comment(w.owner, w.privateReport, w.private("comment"), rig.JSON{})
	inside := comment(w.owner, w.sharedReport, w.forMembers("insidecomment"), rig.JSON{"audience": "members"})
	comment(w.owner, w.sharedReport, w.forMembers("insidereply"), rig.JSON{"parent": inside})
	comment(w.ghost, w.anonymousReport, w.byGhost("ghostly comment"), rig.JSON{"anonymous": true})
	w.owner.Delete("/comments/" + comment(w.owner, w.sharedReport, w.gone("retractedcomment"), rig.JSON{})).Expect(http.StatusNoContent)
	w.query("/reports/:id", "comment="+inside)

	w.owner.Put("/reports/"+w.anonymousReport+"/verification", rig.JSON{"clear": false, "understood": true}).Expect(http.StatusOK)
}
