package models

// Choice is one member's answer to a proposal.
type Choice string

// The choices.
const (
	ChoiceYes     Choice = "yes"
	ChoiceNo      Choice = "no"
	ChoiceAbstain Choice = "abstain"
)

// Choices lists every Choice.
func Choices() []Choice { return []Choice{ChoiceYes, ChoiceNo, ChoiceAbstain} }

// Receipt is the random name by which a member finds their own ballot after the close.
type Receipt string

// Voter is one seat in an open vote's electorate, with its ballot once cast. The rows are destroyed at the close.
type Voter struct {
	ProposalID ID `gorm:"primaryKey"`
	MemberID   ID `gorm:"primaryKey"`
	Receipt    Receipt
	Choice     Choice
	Approved   Approvals
}

// Ballot is an answer to a closed vote, with no link to whoever gave it.
type Ballot struct {
	ProposalID ID        `json:"-" gorm:"primaryKey"`
	Receipt    Receipt   `json:"receipt" gorm:"primaryKey"`
	Choice     Choice    `json:"choice"`
	Approved   Approvals `json:"approve,omitempty" doc:"In an election, the candidates that it approves."`
}
