package vocab

import (
	"encoding/json"
	"time"

	"auditorium/governance/findings"
	"auditorium/models"
)

// These types are all of a finding that leaves the instance, by ActivityPub and by webhooks, and all that is taken in.
// They are filled from the views of package findings by JSON name, so a field travels once it is named here and not before.
// A released field is never removed or renamed. A new one is omitempty, or else an upgrade would edit every post.
type (
	// Finding is the value of the extension term `finding`: the structure behind a Note's text.
	Finding struct {
		// Community is the publishing community's name.
		Community string `json:"community"`
		Content
		// Abridged means that some reports, evidence or dissent did not fit in one document.
		Abridged bool    `json:"abridged,omitempty"`
		BasedOn  *Source `json:"based_on,omitempty"`
		// Replaces is the ids of the deleted posts by which the same finding was known.
		Replaces []string `json:"replaces,omitempty"`
	}

	// Source is the finding that another was taken up from.
	Source struct {
		Post      string          `json:"id"`
		URL       string          `json:"url"`
		Community string          `json:"community"`
		Position  models.Position `json:"position"`
	}

	// Content is what a finding says.
	Content struct {
		Title        string          `json:"title"`
		Text         string          `json:"text"`
		Instead      string          `json:"instead"`
		Version      int             `json:"version"`
		Standing     models.Standing `json:"standing"`
		Severity     models.Severity `json:"severity,omitempty"`
		Systems      []System        `json:"systems"`
		HarmTags     []models.Tag    `json:"harm_tags"`
		GroupTags    []models.Tag    `json:"group_tags"`
		Credit       string          `json:"credit,omitempty"`
		Votes        []Vote          `json:"votes"`
		Reports      []Report        `json:"reports"`
		Studies      []Study         `json:"studies,omitempty"`
		DissentCount int             `json:"dissent_count"`
		Dissents     []Dissent       `json:"dissents"`
		Letters      []Letter        `json:"letters,omitempty"`
		Responses    []Response      `json:"responses"`
		Status       findings.Status `json:"status"`
		Terms        string          `json:"terms,omitempty"`
		Ledger       LedgerHead      `json:"ledger"`
	}

	// System is an AI product.
	System struct {
		ID        models.SystemID `json:"id"`
		Name      string          `json:"name"`
		Product   string          `json:"product"`
		Developer string          `json:"developer,omitempty"`
	}

	// Vote is the result of one vote.
	Vote struct {
		Kind       models.ProposalKind  `json:"kind"`
		State      models.ProposalState `json:"state"`
		Yes        int                  `json:"yes"`
		No         int                  `json:"no"`
		Abstain    int                  `json:"abstain"`
		DecidedBy  models.Deciders      `json:"decided_by"`
		Electorate int                  `json:"electorate"`
		ClosedAt   time.Time            `json:"closed_at"`
	}

	// Report is a report whose author consents.
	Report struct {
		ID               models.ID        `json:"id"`
		Title            string           `json:"title"`
		System           string           `json:"system"`
		Observation      string           `json:"observation"`
		HappenedOn       models.Day       `json:"happened_on,omitempty"`
		Harm             string           `json:"harm,omitempty"`
		Fix              string           `json:"fix,omitempty"`
		Context          string           `json:"context,omitempty"`
		UseCase          string           `json:"use_case,omitempty"`
		Severity         models.Severity  `json:"severity,omitempty"`
		HarmTags         []models.Tag     `json:"harm_tags"`
		GroupTags        []models.Tag     `json:"group_tags"`
		Evidence         []Evidence       `json:"evidence"`
		Omitted          *OmittedEvidence `json:"evidence_omitted,omitempty"`
		Graphic          bool             `json:"graphic,omitempty"`
		RelevantToMe     bool             `json:"relevant_to_me,omitempty"`
		RelevantToOthers bool             `json:"relevant_to_others,omitempty"`
		Recorded         bool             `json:"recorded_for_someone_else,omitempty"`
		PersonAgreed     bool             `json:"person_agreed,omitempty"`
		Verifications    Verifications    `json:"verifications"`
		Comments         CommentCounts    `json:"comment_counts"`
		Credit           string           `json:"credit,omitempty"`
		CreatedAt        time.Time        `json:"created_at"`
	}

	// Evidence is a conversation, or images with their prompt.
	Evidence struct {
		Kind         models.EvidenceKind `json:"kind"`
		Turns        []Turn              `json:"turns,omitempty"`
		OmittedAfter int                 `json:"omitted_after,omitempty"`
		Prompt       string              `json:"prompt,omitempty"`
		Images       []Picture           `json:"images,omitempty"`
		Model        string              `json:"model,omitempty"`
		Context      []string            `json:"context,omitempty"`
	}

	// Turn is one message of a conversation.
	Turn struct {
		Role          models.Speaker `json:"role"`
		Text          string         `json:"text"`
		Flagged       bool           `json:"flagged,omitempty"`
		OmittedBefore int            `json:"omitted_before,omitempty"`
	}

	// Picture is an image in evidence.
	Picture struct {
		Media   string `json:"media"`
		Alt     string `json:"alt,omitempty"`
		Flagged bool   `json:"flagged,omitempty"`
	}

	// Verifications counts how members judged a report.
	Verifications struct {
		Total      int `json:"total"`
		Clear      int `json:"clear"`
		Understood int `json:"understood"`
		Writing    int `json:"writing"`
		Reasoning  int `json:"reasoning"`
		Mismatch   int `json:"mismatch"`
	}

	// CommentCounts counts a report's comments, whose words never travel.
	CommentCounts struct {
		Total        int `json:"total"`
		Surprise     int `json:"surprise"`
		MoreEvidence int `json:"more_evidence"`
		Counterpoint int `json:"counterpoint"`
		PossibleFix  int `json:"possible_fix"`
	}

	// Dissent is a dissent, or a reply to one, whose author lets its words travel.
	Dissent struct {
		ID        models.ID `json:"id"`
		Parent    models.ID `json:"parent,omitempty"`
		Version   int       `json:"version"`
		Text      string    `json:"text"`
		Credit    string    `json:"credit,omitempty"`
		CreatedAt time.Time `json:"created_at"`
	}

	// Letter says that a developer was told. Its address and its link never travel.
	Letter struct {
		ID         models.ID  `json:"id"`
		Developer  string     `json:"developer"`
		Mailed     bool       `json:"mailed"`
		SentAt     time.Time  `json:"sent_at"`
		RemindedAt *time.Time `json:"reminded_at,omitempty"`
		AnsweredAt *time.Time `json:"answered_at,omitempty"`
	}

	// Statement is the value of the extension term `response`.
	Statement struct {
		Kind    models.ResponseKind `json:"kind"`
		Text    string              `json:"text,omitempty"`
		Version string              `json:"version,omitempty"`
	}

	// Response is a practitioner's statement, with what members said to it.
	Response struct {
		ID models.ID `json:"id"`
		Statement
		From      string     `json:"from,omitempty"`
		Source    string     `json:"source,omitempty"`
		Letter    models.ID  `json:"letter,omitempty"`
		LetterTo  string     `json:"letter_to,omitempty"`
		SpeaksFor string     `json:"speaks_for,omitempty"`
		Verified  bool       `json:"verified"`
		Withdrawn bool       `json:"withdrawn,omitempty"`
		Retests   *Retests   `json:"retests,omitempty"`
		Followups []Followup `json:"followups"`
		CreatedAt time.Time  `json:"created_at"`
	}

	// Retests is what members found when they checked a claimed fix.
	Retests struct {
		Fixed          int             `json:"fixed"`
		StillHappening int             `json:"still_happening"`
		Verdict        findings.Status `json:"verdict"`
	}

	// Followup is a member's answer or retest.
	Followup struct {
		ID        models.ID            `json:"id"`
		Outcome   models.RetestOutcome `json:"outcome,omitempty"`
		Text      string               `json:"text"`
		CreatedAt time.Time            `json:"created_at"`
	}

	// LedgerHead is the signed head of the origin's ledger at publication.
	LedgerHead struct {
		Seq       int64  `json:"seq"`
		Hash      string `json:"hash"`
		Signature string `json:"signature"`
		PublicKey string `json:"public_key"`
	}

	// webhookFinding is the data of a webhook's call.
	webhookFinding struct {
		ID     models.ID `json:"id"`
		URL    string    `json:"url"`
		Origin struct {
			Local  bool   `json:"local"`
			Name   string `json:"name"`
			Handle string `json:"handle"`
			URL    string `json:"url"`
		} `json:"origin"`
		Content
		Incomplete  bool      `json:"incomplete,omitempty"`
		PublishedAt time.Time `json:"published_at"`
		UpdatedAt   time.Time `json:"updated_at"`
	}
)

// ContentOf is the part of a finding's content that leaves the instance.
func ContentOf(view findings.Content) (Content, error) { return copyByName[Content](view) }

// MarshalFinding is the JSON of the part of a finding that a webhook is sent.
func MarshalFinding(view findings.Finding) ([]byte, error) {
	sent, err := copyByName[webhookFinding](view)
	if err != nil {
		return nil, err
	}
	return json.Marshal(sent)
}

// Received is content from another server as package findings takes it.
func (c Content) Received() (findings.Content, error) { return copyByName[findings.Content](c) }

// copyByName fills a To with the fields of from that have the same JSON names, at every depth.
func copyByName[To, From any](from From) (to To, _ error) {
	encoded, err := json.Marshal(from)
	if err != nil {
		return to, err
	}
	err = json.Unmarshal(encoded, &to)
	return to, err
}
