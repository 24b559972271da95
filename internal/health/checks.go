// Package health checks an instance's surroundings, for `doctor` and for the moderators' status page.
package health

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/mail"
	"auditorium/internal/media"
	"auditorium/models"
)

const (
	checkTimeout = 2 * time.Minute
	backupEvery  = 7 * 24 * time.Hour
)

// Verdict is how a check came out.
type Verdict string

// The verdicts.
const (
	OK      Verdict = "ok"
	Warning Verdict = "warning"
	Failed  Verdict = "failed"
)

// Check is one thing looked at, and what was found.
type Check struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
}

// Result is a Check before it is put into words.
type Result struct {
	Name    models.Message
	Verdict Verdict
	Detail  models.Message
}

// Service runs the checks.
type Service struct {
	DB    *database.DB
	Site  models.Site
	Store media.Store
	// Client reaches the instance's own public address.
	Client *http.Client
	// Peers reaches other servers.
	Peers *http.Client
	// Mail is nil on an instance that sends none.
	Mail *mail.Sender
	More []Probe
}

// Probe is a check that a higher package adds.
type Probe func(context.Context) []Result

// Status is Run for a moderator.
func (s *Service) Status(ctx context.Context, actor models.Actor) ([]Check, error) {
	if !actor.SignedIn() {
		return nil, models.Unauthenticated()
	}
	if !actor.IsModerator() {
		return nil, models.Forbidden(models.Msg("rights.moderators_only"))
	}
	return s.Run(ctx), nil
}

// Run makes every check.
func (s *Service) Run(ctx context.Context, more ...Probe) []Check {
	return run(ctx, slices.Concat([]Probe{s.address, s.storage, s.mail, s.backup}, s.More, more)...)
}

// QuickChecks makes the checks that need only the records, and so are quick enough for any page.
func (s *Service) QuickChecks(ctx context.Context) []Check { return run(ctx, s.backup, s.lastMail) }

func run(ctx context.Context, probes ...Probe) []Check {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	results := make([][]Result, len(probes))
	var running sync.WaitGroup
	for i, probe := range probes {
		running.Go(func() { results[i] = probe(ctx) })
	}
	running.Wait()
	var checks []Check
	for _, group := range results {
		for _, result := range group {
			checks = append(checks, Check{Name: i18n.M(ctx, result.Name), Verdict: result.Verdict, Detail: i18n.M(ctx, result.Detail)})
		}
	}
	return checks
}

// Judge passes with the given detail, unless there is an error to report.
func Judge(name models.Message, err error, fine models.Message) Result {
	if err != nil {
		return Result{Name: name, Verdict: Failed, Detail: models.Msg("health.failure", "cause", i18n.English().Error(err))}
	}
	return Result{Name: name, Verdict: OK, Detail: fine}
}

func (s *Service) storage(ctx context.Context) []Result {
	written := s.DB.Write(ctx, func(tx *database.Tx) error { return database.UpdateInstance(tx, "id", 1) })
	return []Result{
		Judge(models.Msg("health.database"), written, models.Named("health.database.ok", s.DB.Dialect)),
		Judge(models.Msg("health.media"), s.roundTrip(ctx), models.Msg("health.media.ok")),
	}
}

func (s *Service) roundTrip(ctx context.Context) (err error) {
	key := media.Key(models.NewID() + ".check")
	if err := s.Store.Put(ctx, key, []byte(key)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Store.Delete(ctx, key)) }()
	file, err := s.Store.Open(ctx, key)
	if err != nil {
		return err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err == nil && string(content) != string(key) {
		return errors.New("a file came back changed")
	}
	return err
}

func (s *Service) mail(ctx context.Context) []Result {
	name := models.Msg("health.mail")
	if s.Mail == nil {
		return []Result{{Name: name, Verdict: OK, Detail: models.Msg("health.mail.off")}}
	}
	if failed := s.lastMail(ctx); failed != nil {
		return failed
	}
	return []Result{Judge(name, s.Mail.Check(ctx), models.Msg("health.mail.ok"))}
}

// lastMail has a result only if the last message could not be sent.
func (s *Service) lastMail(ctx context.Context) []Result {
	last, err := s.outcome(ctx, models.TaskMail)
	if s.Mail == nil || err != nil || last.Failure == "" { // The backup's check reports a database that does not answer.
		return nil
	}
	return []Result{{Name: models.Msg("health.mail"), Verdict: Failed, Detail: models.Msg("health.mail.last_failed", "cause", last.Failure)}}
}

func (s *Service) backup(ctx context.Context) []Result {
	last, err := s.outcome(ctx, models.TaskBackup)
	age := s.DB.Now().Sub(last.UpdatedAt)
	result := Judge(models.Msg("health.backup"), err, models.Msg("health.backup.age").Count(int(age/time.Hour)))
	if err == nil && age < time.Hour {
		result.Detail = models.Msg("health.backup.fresh")
	}
	if err == nil && age > backupEvery {
		result.Verdict, result.Detail = Warning, models.Msg("health.backup.old").Count(int(age/(24*time.Hour)))
		if last.UpdatedAt.IsZero() {
			result.Detail = models.Msg("health.backup.never")
		}
	}
	return []Result{result}
}

func (s *Service) outcome(ctx context.Context, task models.Task) (models.TaskResult, error) {
	outcome := models.TaskResult{Task: task}
	err := s.DB.Read(ctx).Find(&outcome).Error
	return outcome, err
}
