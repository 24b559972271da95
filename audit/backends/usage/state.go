package usage

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm/clause"

	"auditorium/audit/backends"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Backend is a back end as members see it.
type Backend struct {
	ID string `json:"id" doc:"The same as name."`
	backends.Info
	Paused bool `json:"paused"`
	// Health is for moderators alone.
	Health *Health `json:"health,omitempty"`
}

// Health is how a back end has been answering. It says nothing of who asked.
type Health struct {
	Failure backends.Cause `json:"failure,omitempty" doc:"Why the latest call failed, if it did."`
	Since   *time.Time     `json:"since,omitempty" doc:"When it began to answer or to fail so. Absent until its first call."`
	Waiting int            `json:"waiting" doc:"Outputs in its queue."`
}

// Overview is the back ends, and what is left of today's allowances.
type Overview struct {
	Backends []Backend
	Allowance
}

// Allowance is how much more can be asked of the models today, which ends at midnight UTC.
type Allowance struct {
	RunsLeft int `json:"runs_left" doc:"Of the caller's quota under the charter."`
	Outputs  int `json:"outputs_today,omitempty" doc:"Asked for by all members. For moderators."`
	DailyCap int `json:"daily_cap"`
}

// Overview lists the back ends for a member.
func (m *Meter) Overview(ctx context.Context, actor models.Actor) (Overview, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Overview{}, err
	}
	tx := m.DB.Read(ctx)
	overview := Overview{Allowance: Allowance{DailyCap: m.Registry.DailyCap()}}
	for _, backend := range m.Registry.All() {
		shown, err := View(tx, actor, backend.Info)
		if err != nil {
			return Overview{}, err
		}
		overview.Backends = append(overview.Backends, shown)
	}
	var err error
	if overview.RunsLeft, err = m.RunsLeft(tx, actor); err == nil && actor.IsModerator() {
		_, overview.Outputs, err = usedToday(tx, actor)
	}
	return overview, err
}

// SetPaused stops or resumes new calls to a back end, and reports whether that changed anything.
func SetPaused(tx *database.Tx, name string, paused bool) (changed bool, err error) {
	state, err := State(tx, name)
	if err != nil || state.Paused == paused {
		return false, err
	}
	state.Paused = paused
	return true, save(tx, state)
}

// Observe notes how a call to a back end ended, given the error that it returned. A call that its caller gave up,
// or whose prompt was at fault, says nothing of the back end.
func (m *Meter) Observe(ctx context.Context, backend string, callErr error) error {
	var cause string
	if failure, failed := errors.AsType[*backends.Failure](callErr); failed && !failure.Cause.BlamesPrompt() {
		cause = string(failure.Cause)
	} else if callErr != nil {
		return nil //nolint:nilerr // The call's error is what is observed, and its caller has it already.
	}
	if state, err := State(m.DB.Read(ctx), backend); err != nil || state.ChangedAt != nil && state.Failure == cause {
		return err
	}
	return m.DB.Write(ctx, func(tx *database.Tx) error {
		state, err := State(tx, backend)
		if err != nil {
			return err
		}
		state.Failure, state.ChangedAt = cause, &tx.Now
		return save(tx, state)
	})
}

// State is what is known of a back end. One that has never been called or paused has the zero state.
func State(tx *database.Tx, name string) (models.BackendState, error) {
	state := models.BackendState{Name: name}
	err := tx.Find(&state).Error
	return state, err
}

func save(tx *database.Tx, state models.BackendState) error {
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&state).Error
}

// View is a back end as the actor sees it.
func View(tx *database.Tx, actor models.Actor, info backends.Info) (Backend, error) {
	state, err := State(tx, info.Name)
	backend := Backend{ID: info.Name, Info: info, Paused: state.Paused}
	if err != nil || !actor.IsModerator() {
		return backend, err
	}
	backend.Health = &Health{Failure: backends.Cause(state.Failure), Since: state.ChangedAt}
	backend.Health.Waiting, err = database.Count(tx.Model(&models.Output{}).Where("state = ? AND backend = ?", models.OutputQueued, info.Name))
	return backend, err
}
