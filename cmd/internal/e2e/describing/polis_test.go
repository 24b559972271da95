package describing

import (
	"encoding/csv"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// readPolis reads one column of a file from the Polis conversation "brexit-consensus".
// The data is The Computational Democracy Project's (compdemocracy.org/polis), under CC BY 4.0.
func readPolis(t *testing.T, name, column string) []string {
	t.Helper()
	file, err := os.Open(testenv.SharedData(t, "votes", "brexit-consensus", name))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	index := slices.Index(rows[0], column)
	require.GreaterOrEqual(t, index, 0, "%s has no column %s", name, column)
	return database.Map(rows[1:], func(row []string) string { return row[index] })
}

// statement is a Polis statement as a description, with its participants sorted by what they answered.
type statement struct {
	description string
	by          map[models.Choice][]*rig.Client
}

func TestWhatARealMajorityRejectedIsStillHeard(t *testing.T) {
	t.Parallel()
	ids, texts := readPolis(t, "comments.csv", "comment-id"), readPolis(t, "comments.csv", "comment-body")
	in := rig.Start(t, database.SQLite)
	people := gather(t, in, len(readPolis(t, "participants-votes.csv", "participant")))
	require.Len(t, people, 204)
	ada, choices := in.Founder, map[string]models.Choice{"1": models.ChoiceYes, "-1": models.ChoiceNo, "0": models.ChoiceAbstain}

	var statements []statement
	for _, id := range []string{"4", "7", "37"} {
		s := statement{by: map[models.Choice][]*rig.Client{}}
		s.description = ada.Describe(rig.JSON{"title": "Statement " + id, "text": texts[slices.Index(ids, id)]})
		for i, answer := range readPolis(t, "participants-votes.csv", id) {
			if choice, answered := choices[answer]; answered {
				s.by[choice] = append(s.by[choice], people[i])
			}
		}
		statements = append(statements, s)
	}

	acceptances := database.Map(statements, func(s statement) string {
		proposal := ada.Create("/proposals", rig.JSON{"kind": "accept_description", "description": s.description})
		for choice, voters := range s.by {
			for _, voter := range voters {
				voter.Vote(proposal, choice)
			}
		}
		return proposal
	})
	in.Advance(3 * day)
	for i, s := range statements {
		vote := ada.Proposal(acceptances[i])
		require.Equal(t, models.ProposalFailed, vote.State)
		assert.Equal(t, models.Totals{Yes: len(s.by[models.ChoiceYes]), No: len(s.by[models.ChoiceNo]), Abstain: len(s.by[models.ChoiceAbstain])}, *vote.Totals)

		backers := s.by[models.ChoiceYes][:5]
		for _, backer := range backers {
			require.Equal(t, models.StandingOpen, read(ada, s.description).Standing, "among 204, four backers are too few")
			back(backer, s.description).Expect(http.StatusOK)
		}
		require.Equal(t, models.StandingMinority, read(ada, s.description).Standing)
		giveNotice(s.description, backers...)
	}
	in.Advance(week)
	require.Len(t, published(in), 3)

	// Now all 199 who do not back it are against it, which is as many as there can be.
	withdrawals := database.Map(statements, func(s statement) string {
		proposal := ada.Create("/proposals", rig.JSON{"kind": "withdraw_finding", "finding": read(ada, s.description).Finding})
		for _, voter := range people {
			if !slices.Contains(s.by[models.ChoiceYes][:5], voter) {
				voter.Vote(proposal, models.ChoiceYes)
			}
		}
		return proposal
	})
	in.Advance(2 * week)
	for i, s := range statements {
		require.Equal(t, models.ProposalPassed, ada.Proposal(withdrawals[i]).State)
		finding := rig.As[findings.Finding](in.Visitor().Get("/findings/" + string(read(ada, s.description).Finding)))
		assert.Equal(t, models.StandingMinority, finding.Standing)
		require.Len(t, finding.Votes, 2, "it carries both of the votes that went against it")
		assert.Equal(t, models.Totals{Yes: 199}, finding.Votes[1].Totals)
	}
}
