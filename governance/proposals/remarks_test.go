package proposals_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/governance/proposals"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestDiscussionWithdrawalAndOutcome(t *testing.T) {
	a := gather(t, 3)
	ctx, proposer, other := t.Context(), a.people[1].Actor(), a.people[2].Actor()
	motion := acceptance(a.describe())
	id := Must(a.votes.Propose(ctx, proposer, motion))(t).ID
	Refused(t, Err(a.votes.Propose(ctx, other, motion)), models.KindConflict, "already under way")

	remark := Must(a.votes.Discuss(ctx, other, id, proposals.RemarkDraft{Text: "First thoughts", Anonymous: true}))(t).ID
	Refused(t, a.votes.Reword(ctx, proposer, remark, proposals.Statement{Text: "Not mine"}), models.KindNotFound)
	require.NoError(t, a.votes.Reword(ctx, other, remark, proposals.Statement{Text: "أفكار أخرى"}))
	read := Must(a.votes.Remarks(ctx, proposer, id, models.Paging{}))(t).Items[0]
	assert.Equal(t, "أفكار أخرى", read.Text)
	assert.Equal(t, models.Byline{Anonymous: true}, read.Byline)
	a.hide(models.TargetRemark, remark)
	assert.Empty(t, Must(a.votes.Remarks(ctx, proposer, id, models.Paging{}))(t).Items)

	outcome := proposals.Statement{Text: "I will reword it."}
	Refused(t, Err(a.votes.Conclude(ctx, proposer, id, outcome)), models.KindConflict)
	Refused(t, Err(a.votes.Withdraw(ctx, other, id)), models.KindForbidden)
	a.poll(id, "--n")
	assert.Nil(t, Must(a.votes.Withdraw(ctx, proposer, id))(t).Totals, "withdrawing is no way to peek")
	Refused(t, Err(a.votes.Conclude(ctx, other, id, outcome)), models.KindForbidden)
	Must(a.votes.Conclude(ctx, proposer, id, outcome))(t)
	assert.Equal(t, outcome.Text, a.vote(id).Outcome.Text)

	again := Must(a.votes.Propose(ctx, proposer, motion))(t).ID
	Refused(t, Err(a.votes.Withdraw(ctx, proposer, again)), models.KindConflict, "runs to its end")
	a.verify()
}
