package drives

import (
	"cmp"
	"context"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const maxDays = 366

// Plan is what a drive's organiser writes.
type Plan struct {
	Title    string     `json:"title"`
	Brief    string     `json:"brief" doc:"What to look for."`
	System   string     `json:"system" doc:"The name of the AI product or model."`
	StartsOn models.Day `json:"starts_on" doc:"Its first day, in UTC, such as 2027-03-01."`
	EndsOn   models.Day `json:"ends_on" doc:"Its last day."`
}

// Patch changes the fields of a plan that it has.
type Patch struct {
	Title    *string     `json:"title,omitempty"`
	Brief    *string     `json:"brief,omitempty"`
	System   *string     `json:"system,omitempty"`
	StartsOn *models.Day `json:"starts_on,omitempty"`
	EndsOn   *models.Day `json:"ends_on,omitempty"`
}

// Start announces a drive to the members.
func (s *Service) Start(ctx context.Context, actor models.Actor, plan Plan) (Drive, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Drive, error) {
		if _, err := s.Policy.Authorize(tx, actor, charter.StartDrive, policies.Subject{}); err != nil {
			return Drive{}, err
		}
		return s.store(tx, actor, models.Drive{ID: models.NewID(), AuthorID: actor.ID, Moderation: models.ModerationVisible}, plan)
	})
}

// Revise changes the actor's own drive. Its reports stay in it, whatever its new dates.
func (s *Service) Revise(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Drive, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Drive, error) {
		drive, err := findOwn(tx, actor, id)
		if err := cmp.Or(err, policies.RequireGoodStanding(actor)); err != nil {
			return Drive{}, err
		}
		plan := planOf(drive)
		if err := models.CheckSeen(ctx, plan); err != nil {
			return Drive{}, err
		}
		models.Apply(&plan.Title, patch.Title)
		models.Apply(&plan.Brief, patch.Brief)
		models.Apply(&plan.System, patch.System)
		models.Apply(&plan.StartsOn, patch.StartsOn)
		models.Apply(&plan.EndsOn, patch.EndsOn)
		return s.store(tx, actor, drive, plan)
	})
}

// Own is Get for what only the organiser may do.
func (s *Service) Own(ctx context.Context, actor models.Actor, id models.ID) (Drive, error) {
	tx := s.DB.Read(ctx)
	drive, err := findOwn(tx, actor, id)
	if err != nil {
		return Drive{}, err
	}
	return s.view(tx, actor, drive)
}

// Withdraw deletes the actor's own drive. Its reports stay, in no drive.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		// Not through the scope, which is empty for one who is no longer a member.
		own := policies.Unmoderated(tx.Where("id = ? AND author_id = ?", id, actor.ID), "drives", actor)
		err := database.Affected(own.Delete(&models.Drive{}))
		if models.IsKind(err, models.KindNotFound) {
			_, err = findOwn(tx, actor, id)
		}
		return err
	})
}

func findOwn(tx *database.Tx, actor models.Actor, id models.ID) (models.Drive, error) {
	drive, err := find(tx, actor, id)
	if err == nil && !drive.Authored().By(actor) {
		err = models.Forbidden(models.Msg("drive.error.not_yours"))
	}
	return drive, cmp.Or(policies.RequireAccount(actor), err)
}

func (s *Service) store(tx *database.Tx, actor models.Actor, drive models.Drive, plan Plan) (Drive, error) {
	var problems models.Problems
	drive.Title = problems.Required("title", plan.Title, models.MaxTitle)
	drive.Brief = problems.Required("brief", plan.Brief, models.MaxText)
	drive.System = problems.Required("system", plan.System, models.MaxTitle)
	first, firstOK := problems.Day("starts_on", plan.StartsOn)
	last, lastOK := problems.Day("ends_on", plan.EndsOn)
	if firstOK && lastOK && (last.Before(first) || last.Sub(first) >= maxDays*day) {
		problems.Add("ends_on", models.Msg("drive.error.dates").Int("limit", maxDays))
	}
	if err := problems.Err(); err != nil {
		return Drive{}, err
	}
	drive.StartsAt, drive.EndsAt = first, last.Add(day)
	if err := tx.Save(&drive).Error; err != nil {
		return Drive{}, err
	}
	if err := fulltext.Index(tx, Content(), drive.ID); err != nil {
		return Drive{}, err
	}
	return s.view(tx, actor, drive)
}

func planOf(drive models.Drive) Plan {
	return Plan{drive.Title, drive.Brief, drive.System, models.DayOf(drive.StartsAt), models.DayOf(drive.EndsAt.Add(-day))}
}
