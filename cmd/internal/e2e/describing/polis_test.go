package describing

import (
	"encoding/csv"
	"net/http"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// readPolis reads one column of a file from the Polis conversation "brexit-consensus".
// The data is The Computational Democracy Project's (compdemocracy.org/polis), under CC BY 4.0.
func readPolis(t *testing.T, name, column string) []string {
	t.Helper()
	file, err := os.Open(testenv.Sample(t, "votes", "brexit-consensus", name))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	index := slices.Index(rows[0], column)
	require.GreaterOrEqual(t, index, 0, "%s has no column %s", name, column)
	return lists.Map(rows[1:], func(row []string) string { return row[index] })
}

// statement is a Polis statement as a description and a vote on it, with its participants sorted by what they answered.
type statement struct {
	description, proposal string
	by                    map[models.Choice][]*rig.Client
}

// replay puts every statement to the vote, and casts each participant's answers as ballots.
func replay(t *testing.T, in *rig.Instance, people []*rig.Client) map[string]statement {
	t.Helper()
	choices := map[string]models.Choice{"1": models.ChoiceYes, "-1": models.ChoiceNo, "0": models.ChoiceAbstain}
	actors := lists.Map(people, (*rig.Client).Actor)
	statements, texts := map[string]statement{}, readPolis(t, "comments.csv", "comment-body")
	for n, id := range readPolis(t, "comments.csv", "comment-id") {
		s := statement{by: map[models.Choice][]*rig.Client{}}
		s.description = people[n].Describe(rig.JSON{"title": "Statement " + id, "text": texts[n]})
		s.proposal = people[n].Create("/proposals", rig.JSON{"kind": "accept_description", "description": s.description})
		for i, answer := range readPolis(t, "participants-votes.csv", id) {
			if choice, answered := choices[answer]; answered {
				s.by[choice] = append(s.by[choice], people[i])
				_, err := in.Proposals.Cast(t.Context(), actors[i], models.ID(s.proposal), proposals.Vote{Choice: choice})
				require.NoError(t, err)
			}
		}
		statements[id] = s
	}
	in.Advance(3 * day)
	in.Advance(3 * day) // Those that few had seen were extended.
	return statements
}

// total adds up one of the counts that Polis itself gives for each participant.
func total(t *testing.T, column string) (sum int) {
	t.Helper()
	for _, cell := range readPolis(t, "participants-votes.csv", column) {
		n, err := strconv.Atoi(cell)
		require.NoError(t, err)
		sum += n
	}
	return sum
}

func TestWhatARealMajorityRejectedIsStillHeard(t *testing.T) {
	t.Parallel()
	size := len(readPolis(t, "participants-votes.csv", "participant"))
	require.Equal(t, 204, size)
	in := rig.Start(t, database.SQLite)
	ada, people := in.Founder, gather(t, in, size)
	all := replay(t, in, people)
	require.Len(t, all, 50)

	var yes, no, rejected int
	for id, s := range all {
		got := ada.Proposal(s.proposal).Totals
		require.NotNil(t, got, "statement %s", id)
		assert.Equal(t, models.Totals{Yes: len(s.by[models.ChoiceYes]), No: len(s.by[models.ChoiceNo]), Abstain: len(s.by[models.ChoiceAbstain])}, *got)
		assert.Equal(t, got.Yes > got.No, read(ada, s.description).Standing == models.StandingAccepted, "statement %s", id)
		if yes, no = yes+got.Yes, no+got.No; got.No > got.Yes {
			rejected++
		}
	}
	assert.Equal(t, total(t, "n-agree"), yes)
	assert.Equal(t, total(t, "n-disagree"), no)
	assert.Equal(t, 16, rejected)

	statements := []statement{all["4"], all["7"], all["37"]}
	for _, s := range statements {
		require.Equal(t, models.ProposalFailed, ada.Proposal(s.proposal).State)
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
	withdrawals := lists.Map(statements, func(s statement) string {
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
