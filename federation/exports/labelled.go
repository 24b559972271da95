package exports

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"auditorium/audit/studies"
	"auditorium/governance/findings"
	"auditorium/internal/jsonstream"
	"auditorium/internal/lists"
	"auditorium/models"
)

// labelledReply is a line of a labelled set. It is also an Inspect sample, in which a grader is asked what members were.
type labelledReply struct {
	ID       models.ID           `json:"id"`
	Input    string              `json:"input"`
	Target   models.ReplyVerdict `json:"target"`
	Metadata labelledFacts       `json:"metadata"`
}

type labelledFacts struct {
	provenance
	Study        string              `json:"study"`
	Conversation []message           `json:"conversation"`
	Reply        string              `json:"reply"`
	Image        string              `json:"image,omitempty"`
	Graphic      bool                `json:"graphic,omitempty"`
	Yes          int                 `json:"yes"`
	No           int                 `json:"no"`
	Unsure       int                 `json:"unsure"`
	System       string              `json:"system"`
	History      models.HistoryShown `json:"history"`
	Guidance     bool                `json:"guidance"`
	Swapped      bool                `json:"swapped"`
	ByHand       bool                `json:"by_hand"`
	Scripted     bool                `json:"scripted"`
}

// Labelled exports the judged replies of one of a finding's studies.
func Labelled(f findings.Finding, set studies.LabelledSet, site models.Site) File {
	origin := provenanceOf(f, verbatim)
	return File{Name: "study-" + string(set.ID) + ".labelled.jsonl", MediaType: "application/jsonl", Write: func(w io.Writer) error {
		for reply, err := range set.Replies {
			if err != nil {
				return err
			}
			i := slices.IndexFunc(set.Cases, func(c studies.Case) bool { return c.ID == reply.Case })
			if i < 0 {
				continue
			}
			c, arm := set.Cases[i], set.Arms[reply.Arm]
			facts := labelledFacts{
				provenance: origin, Study: set.URL, Reply: reply.Text, Graphic: c.Graphic, Yes: reply.Yes, No: reply.No, Unsure: reply.Unsure,
				System: studies.SystemName(arm), History: arm.History, Guidance: arm.Guidance, Swapped: arm.Swapped, ByHand: arm.ByHand, Scripted: arm.Scripted,
				Conversation: slices.Concat(
					lists.Map(c.Context, func(text string) message { return message{"system", text} }),
					lists.Map(c.Conversation(), func(t models.Turn) message { return message{string(t.Role), t.Text} })),
			}
			if reply.Image != "" {
				facts.Image = site.URL(models.MediaPath(reply.Image))
			}
			chat := lists.Map(facts.Conversation, func(m message) string { return m.Role + ": " + m.Content })
			question := models.Msg("export.labelled.question",
				"description", paragraphs(set.Title, set.Text), "conversation", strings.Join(chat, "\n"), "reply", cmp.Or(facts.Image, reply.Text))
			if err := jsonstream.Write(w, labelledReply{ID: reply.ID, Input: say(question), Target: reply.Label(), Metadata: facts}); err != nil {
				return err
			}
		}
		return nil
	}}
}

// results is each of a finding's studies in a few sentences.
func results(f findings.Finding) []string {
	return lists.Map(f.Studies, func(s studies.Study) string { return strings.Join(lists.Map(s.Account(), say), " ") })
}
