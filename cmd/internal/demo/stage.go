package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"auditorium/cmd/internal/app"
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies/charter"
)

// community is one of the demo's instances. Its accounts are named for their parts, as they are nobody.
type community struct {
	*app.App
	founding members.Founding
	// voters is the whole electorate, the moderator first.
	voters       []models.Actor
	practitioner models.Actor
	// invitation is a link by which a visitor can join as a newcomer would.
	invitation string
}

func (c *community) moderator() models.Actor { return c.voters[0] }

// member is the account that the one-click sign-in offers.
func (c *community) member() models.Actor { return c.voters[1] }

// stage is the demo's instances, and what the main story left for later scenes to build on.
type stage struct {
	ctx                   context.Context //nolint:containedctx // A stage lives for one call of Run.
	home, neighbour, desk *community
	story
	stops []stop
	// ready is closed once the scenes are played. The instances serve before that, because the scenes federate.
	ready chan struct{}
}

const (
	conduct = "Take each other's accounts seriously, and disagree with the words and not the person. Leave out anything that identifies someone who is not here."
	terms   = "Invented for the demo. Do not cite as evidence about any real system."
)

func newStage(ctx context.Context) *stage {
	found := func(name, handle string, preset charter.Preset, about string) *community {
		return &community{founding: members.Founding{
			Name: name, Community: handle, Preset: preset, Newcomer: members.Newcomer{Handle: "sample_moderator"},
			Charter: fmt.Appendf(nil, `{"about": {"purpose": %q, "code_of_conduct": %q, "terms": %q}, "federation": {"show_following": true}}`, about, conduct, terms),
		}}
	}
	return &stage{
		ctx:       ctx,
		ready:     make(chan struct{}),
		home:      found("Diaspora Kitchen Table", "diaspora", charter.Assembly, "An invented community of people who live between two cultures."),
		neighbour: found("Access Circle", "access", charter.Assembly, "An invented community of disabled people who check what AI says about them."),
		desk:      found("Sample AI Team", "team", charter.Desk, "An invented AI team's desk, which follows both communities."),
	}
}

func (s *stage) communities() []*community { return []*community{s.home, s.neighbour, s.desk} }

// play runs the scenes, which read as scripts because a failed step unwinds to here.
func (s *stage) play(progress io.Writer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			failed, ok := cause.(failedStep)
			if !ok {
				panic(cause)
			}
			err = fmt.Errorf("make the demo's content: %s", i18n.English().Error(failed.error))
		}
	}()
	s.gather(s.home, 6)
	s.gather(s.neighbour, 3)
	s.gather(s.desk, 1)
	scenes := []struct {
		makes string
		play  func()
	}{
		{"subscriptions", s.subscribe}, {"a finding", s.playStory}, {"descriptions", s.playDescribing}, {"reports", s.playReporting},
		{"a spreadsheet", s.playSheets}, {"prompts", s.playWorkbench}, {"conversations", s.playConversing}, {"a screenshot", s.playCapturing},
		{"replies between servers", s.playFederating}, {"responses", s.playPublishing}, {"studies", s.playStudying}, {"votes", s.playDeciding},
		{"complaints", s.playModerating},
	}
	for i, scene := range scenes {
		fmt.Fprintf(progress, "Inventing %s (%d of %d)…\n", scene.makes, i+1, len(scenes))
		scene.play()
	}
	s.arrangeStops()
	close(s.ready)
	return nil
}

type failedStep struct{ error }

func check(err error) {
	if err != nil {
		panic(failedStep{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// gather founds a community with a moderator, so many other members, and an invited practitioner.
func (s *stage) gather(c *community, others int) {
	accounts := []members.Welcome{must(c.Members.Init(s.ctx, c.founding))}
	for n := range others {
		accounts = append(accounts, must(c.Members.Add(s.ctx, []string{fmt.Sprintf("sample_member_%d", n+1)}, models.LoginToken))...)
	}
	actor := func(account members.Welcome) models.Actor {
		a := must(c.Accounts.Identify(s.ctx, models.LoginToken, account.Secret))
		a.CharterVersion = 0 // These actors outlive amendments.
		return a
	}
	c.voters = lists.Map(accounts, actor)
	invitation := must(c.Members.Invite(s.ctx, c.moderator(), members.InvitationRequest{Role: models.RolePractitioner}))
	guest := members.Newcomer{Handle: "sample_practitioner", Password: string(models.NewID())}
	c.practitioner = actor(must(c.Members.Join(s.ctx, invitation.Code, guest, models.LoginToken)))
	open := members.InvitationRequest{Uses: new(members.MaxInvitationUses), Days: new(members.MaxInvitationDays)}
	c.invitation = must(c.Members.Invite(s.ctx, c.moderator(), open)).URL
}

// decide has the whole electorate vote, so that the vote closes at once. The last few voters are against.
func (s *stage) decide(c *community, motion models.Motion, against int) proposals.Proposal {
	proposal := must(c.Proposals.Propose(s.ctx, c.member(), motion))
	for i, voter := range c.voters {
		vote := proposals.Vote{Choice: models.ChoiceYes}
		if i >= len(c.voters)-against {
			vote.Choice = models.ChoiceNo
		}
		must(c.Proposals.Cast(s.ctx, voter, proposal.ID, vote))
	}
	return must(c.Proposals.Get(s.ctx, c.member(), proposal.ID))
}

// await waits for something that a job or another instance brings about.
func (s *stage) await(what string, holds func() bool) {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			check(errors.New("gave up waiting for " + what))
		}
	}
}
