package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

// closing compares closing a vote in which every member voted with closing one of a tenth as many.
func (r run) closing(ctx context.Context, _ *process) error {
	members := sizes[r.Size].members
	var many, few []time.Duration
	for range 3 {
		all, allErr := r.subject.closeVote(ctx, members)
		tenth, tenthErr := r.subject.closeVote(ctx, members/10)
		if err := errors.Join(allErr, tenthErr); err != nil {
			return err
		}
		many, few = append(many, all), append(few, tenth)
	}
	slices.Sort(many)
	slices.Sort(few)
	printTime(fmt.Sprintf("Closing a vote of %d ballots, against %d", members, members/10), many[1], few[1], 12)
	return nil
}

// closeVote opens a vote, fills in its ballots, and times its close. That happens in this process, whose clock alone is past the deadline.
func (in *instance) closeVote(ctx context.Context, ballots int) (time.Duration, error) {
	id, err := in.call(ctx, http.MethodPost, "/proposals", `{"kind": "amend_charter", "charter": {"about": {"purpose": "To be voted down."}}}`)
	if err != nil {
		return 0, err
	}
	err = in.DB.Write(ctx, func(tx *database.Tx) error {
		const ofVote = " WHERE proposal_id = @vote"
		values := map[string]any{"vote": id, "ballots": ballots, "no": models.ChoiceNo}
		return errors.Join(
			tx.Exec("DELETE FROM voters"+ofVote+" AND member_id NOT IN (SELECT member_id FROM voters"+ofVote+" LIMIT @ballots)", values).Error,
			tx.Exec("UPDATE voters SET choice = @no, receipt = substr(member_id, 9) || substr(member_id, 1, 8)"+ofVote, values).Error,
			tx.Exec("UPDATE proposals SET electorate = @ballots, remind_at = NULL WHERE id = @vote", values).Error,
		)
	})
	if err != nil {
		return 0, err
	}
	const pastAnyDeadline = 8 * 24 * time.Hour
	in.Clock.Advance(pastAnyDeadline)
	defer in.Clock.Advance(-pastAnyDeadline)
	began := time.Now()
	err = in.Proposals.Advance(ctx)
	took := time.Since(began)
	closed, readErr := database.One[models.Proposal](in.DB.Read(ctx).Where("id = ?", id))
	if err = errors.Join(err, readErr); err == nil && closed.No != ballots {
		err = fmt.Errorf("%d of %d ballots were counted", closed.No, ballots)
	}
	return took, err
}
