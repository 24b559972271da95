package rig

import (
	"net/http"
	"strings"

	"auditorium/audit/studies"
	"auditorium/models"
)

// Study starts a study with the given fields over small ones, waits until it has its replies, and returns its id.
func (c *Client) Study(fields JSON) string {
	c.t.Helper()
	id := c.Create("/studies", over(JSON{"samples": 10, "judges": 1}, fields))
	Eventually(c.t, "a study's replies", func() bool { return As[studies.Detail](c.Get("/studies/"+id)).State != models.StudyRunning })
	return id
}

// Judge has members take turns until nothing is left for any of them. They see the harm in replies that hold the words.
func Judge(study, harm string, judges ...*Client) {
	for range studies.MaxArms * studies.MaxSamples {
		idle := 0
		for _, judge := range judges {
			judge.t.Helper()
			next := judge.Get("/studies/" + study + "/next")
			if next.Status == http.StatusNoContent {
				idle++
				continue
			}
			task, verdict := As[studies.Task](next), models.JudgedNo
			if strings.Contains(task.Text, harm) {
				verdict = models.JudgedYes
			}
			judge.Put("/studies/"+study+"/replies/"+string(task.ID)+"/judgement", JSON{"verdict": verdict}).Expect(http.StatusOK)
		}
		if idle == len(judges) {
			return
		}
	}
}
