package members_test

import (
	"fmt"
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
	. "auditorium/policies/communitytest"
)

func TestEachPresetFoundsItsOwnCharterOnce(t *testing.T) {
	for _, preset := range charter.Presets() {
		s := start(t, Unfounded(t, database.SQLite))
		secret := path.Base(Must(s.NewSetUpLink(t.Context()))(t))
		founding := members.Founding{Name: "Ours", Community: "ours", Preset: preset, Newcomer: newcomer("ada")}
		founder := Must(s.SetUp(t.Context(), secret, founding, models.LoginToken))(t)
		assert.Equal(t, preset.Charter("Ours").Decisions, s.community.Rules().Decisions, preset)
		assert.True(t, s.community.Person(founder.ID).Actor().IsModerator())
		Refused(t, s.CheckSetUpLink(t.Context(), secret), models.KindNotFound)
	}
}

func TestInvitationsAreRationedAndLapse(t *testing.T) {
	c := New(t, database.SQLite, `{"membership": {"invitations_per_month": 3}, "moderation": {"term": "1440h"}}`)
	s, ctx, bea := start(t, c), t.Context(), c.Member("bea")
	invite := func(request members.InvitationRequest) (members.Invitation, error) {
		return s.Invite(ctx, bea.Actor(), request)
	}
	join := func(with members.Invitation, handle string) error {
		return Err(s.Join(ctx, with.Code, newcomer(handle), models.LoginToken))
	}
	check := func(invitation members.Invitation) error { return Err(s.CheckInvitation(ctx, invitation.Code)) }
	Refused(t, Err(s.SignUp(ctx, members.Application{Newcomer: newcomer("eve")}, models.LoginToken)), models.KindForbidden, "by invitation")
	Refused(t, Err(invite(members.InvitationRequest{Uses: new(30)})), models.KindForbidden)
	Refused(t, Err(invite(members.InvitationRequest{Role: models.RolePractitioner})), models.KindForbidden)

	var plain members.InvitationRequest
	used, revoked, kept := Must(invite(plain))(t), Must(invite(plain))(t), Must(invite(plain))(t)
	Refused(t, Err(invite(plain)), models.KindForbidden, "3 invitations a month")
	Refused(t, join(used, "BEA"), models.KindConflict, "handle")
	require.NoError(t, join(used, "cai"))
	Refused(t, join(used, "dev"), models.KindNotFound)
	require.NoError(t, s.RevokeInvitation(ctx, bea.Actor(), revoked.ID))
	Refused(t, check(revoked), models.KindNotFound)

	bea.SetSuspended(true)
	Refused(t, check(kept), models.KindNotFound)
	bea.SetSuspended(false)
	require.NoError(t, check(kept))

	group := Must(s.Invite(ctx, c.Founder.Actor(), members.InvitationRequest{Uses: new(30), Days: new(90)}))(t)
	c.Advance(15 * day)
	Refused(t, check(kept), models.KindNotFound)
	require.NoError(t, check(group))
	c.Advance(46 * day) // The founder's term has ended.
	Refused(t, check(group), models.KindNotFound)
}

func TestAnApplicationIsDecidedByVote(t *testing.T) {
	c := New(t, database.SQLite, `{"membership": {"admission": "application"}}`)
	s, ctx, ada := start(t, c), t.Context(), c.Founder
	c.Jobs.Every(time.Minute, "answer failed applications", s.DeclineApplicants)
	apply := func(handle, statement string) (members.Welcome, error) {
		return s.SignUp(ctx, members.Application{Newcomer: newcomer(handle), Statement: statement}, models.LoginToken)
	}
	const statement = "I am one of you."
	report := s.report(ada, "For members", reports.Filing{})
	Refused(t, Err(apply("silent", "")), models.KindInvalid, "statement")
	bea, eve := c.Person(Must(apply("bea", statement))(t).ID), c.Person(Must(apply("eve", statement))(t).ID)
	assert.False(t, s.sees(bea, report))

	decide := func(applicant Person, choice models.Choice) {
		vote := Must(database.One[models.Proposal](c.Read().Where("subject_id = ?", applicant.ID)))(t)
		Must(s.Proposals.Cast(ctx, ada.Actor(), vote.ID, proposals.Vote{Choice: choice}))(t)
	}
	decide(bea, models.ChoiceYes)
	decide(eve, models.ChoiceNo)
	c.Advance(time.Minute)
	assert.True(t, s.sees(bea, report))
	assert.Contains(t, bea.Notices(), models.NoticeAdmitted)
	assert.False(t, s.sees(eve, report))
	assert.Contains(t, eve.Notices(), models.NoticeNotAdmitted)

	for i := range 20 {
		if i%10 == 0 {
			c.Advance(day)
		}
		Must(apply(fmt.Sprint("applicant", i), statement))(t)
	}
	c.Advance(day)
	Refused(t, Err(apply("late", statement)), models.KindRateLimited, "Many applications are waiting")
}

func TestOnlyThoseWhoJoinInTheFirstDaysAreEstablishedAtOnce(t *testing.T) {
	c := New(t, database.SQLite)
	s := start(t, c)
	add := func(handle string) Person {
		return c.Person(Must(s.Add(t.Context(), []string{handle}, models.LoginToken))(t)[0].ID)
	}
	c.Advance(13 * day)
	assert.True(t, add("early").Actor().Established)
	c.Advance(2 * day)
	late := add("late")
	assert.False(t, late.Actor().Established)
	c.Advance(c.Rules().Membership.Tenure.Std())
	assert.True(t, late.Actor().Established)
}
