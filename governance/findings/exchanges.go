package findings

import (
	"cmp"
	"slices"

	"gorm.io/gorm"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Exchange is a stored response together with what outsiders may see of it and of its follow-ups.
type Exchange struct {
	Record models.Response
	Public Response
	// followed is set once any member has answered or retested, whether or not their words travel.
	followed bool
}

// ReadExchanges reads the responses that a query selects, oldest first. What moderators have hidden, or a blocked
// server sent, reads as withdrawn, so that the members' verdict on it stays.
func ReadExchanges(tx *database.Tx, rule charter.Retests, query *gorm.DB) ([]Exchange, error) {
	rows, err := database.All[models.Response](query.Order("created_at, id"))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	ids := lists.Map(rows, func(r models.Response) models.ID { return r.ID })
	followups, err := database.All[models.Followup](
		tx.Where("response_id IN ? AND moderation = ?", ids, models.ModerationVisible).Order("created_at, id"))
	if err != nil {
		return nil, err
	}
	blocked, err := database.Column[string](tx.Model(&models.RemoteActor{}).
		Where("blocked AND iri IN ?", lists.Map(rows, func(r models.Response) string { return r.RemoteActor })), "iri")
	if err != nil {
		return nil, err
	}
	speakers, err := database.All[models.Speakership](tx.DB)
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, models.Actor{}, rows)
	byResponse := grouped(followups, func(f models.Followup) models.ID { return f.ResponseID })
	return lists.Map(rows, func(row models.Response) Exchange {
		public := Response{ID: row.ID, Statement: models.Statement{Kind: row.Kind}, Withdrawn: true, CreatedAt: row.CreatedAt}
		if !row.Withdrawn && row.Moderation == models.ModerationVisible && !slices.Contains(blocked, row.RemoteActor) {
			public.Statement, public.Withdrawn = row.Statement, false
			public.From, public.Source = cmp.Or(row.RemoteHandle, bylines.Of(row.Authorship).Author), row.RemoteIRI
			public.Letter, public.LetterTo = row.LetterID, row.LetterTo
			if i := slices.IndexFunc(speakers, row.SentBy); i >= 0 {
				public.SpeaksFor, public.Verified = speakers[i].Developer, true
			}
		}
		public.follow(rule, byResponse[row.ID])
		return Exchange{Record: row, Public: public, followed: len(byResponse[row.ID]) > 0}
	}), err
}

func (r *Response) follow(rule charter.Retests, followups []models.Followup) {
	r.Followups = []Followup{}
	for _, f := range followups {
		if f.Shareable && f.Text != "" {
			r.Followups = append(r.Followups, Followup{ID: f.ID, Outcome: f.Outcome, Text: f.Text, CreatedAt: f.CreatedAt})
		}
	}
	if r.Kind == models.ResponseFixed {
		r.Retests = new(Judge(rule, lists.Map(followups, func(f models.Followup) models.RetestOutcome { return f.Outcome })))
	}
}

// publicResponses keeps a withdrawn response that members have followed up, so that taking back a claim cannot take
// back their verdict. Whoever speaks for one developer is a stranger to a finding about another's systems.
func publicResponses(exchanges []Exchange, systems []catalog.System) []Response {
	responses := []Response{}
	for _, exchange := range exchanges {
		response := exchange.Public
		mayBeTheirs := func(system catalog.System) bool {
			return system.Developer == "" || catalog.Slug(system.Developer) == catalog.Slug(response.SpeaksFor)
		}
		if len(systems) > 0 && !slices.ContainsFunc(systems, mayBeTheirs) {
			response.SpeaksFor, response.Verified = "", false
		}
		if !response.Withdrawn || exchange.followed {
			responses = append(responses, response)
		}
	}
	return responses
}
