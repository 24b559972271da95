package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"auditorium/audit/catalog"
	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/app"
	"auditorium/governance/findings"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/models"
	"auditorium/policies/charter"
)

// size is how much a community holds. Each description has 40 reports and 100 stances, and every fifth is published.
// Reports have two and a half comments on average.
type size struct{ members, descriptions int }

var sizes = map[string]size{"usual": {200, 50}, "large": {2_000, 500}, "huge": {20_000, 5_000}}

const (
	founder = "founder"

	reportsEach, stancesEach, publishEvery = 40, 100, 5
	// history is how long the content took to gather, at any size.
	history = 2 * 365 * 24 * time.Hour
	// rowsPerInsert is small because SQLite's driver binds parameters in quadratic time.
	rowsPerInsert = 20
)

func handleOf(n int) string { return fmt.Sprintf("member%d", n) }

// seeder writes the bulk straight into the tables, as the services would take an hour.
type seeder struct {
	*app.App
	*prose
	people []models.ID
	merges catalog.Merges
}

func seed(ctx context.Context, a *app.App, of size) error {
	_, err := a.Members.Init(ctx, members.Founding{Name: "Invented", Community: "bench", Preset: charter.Stewards, Newcomer: members.Newcomer{Handle: founder}})
	if err != nil {
		return err
	}
	s := &seeder{App: a, prose: newProse(rand.New(rand.NewPCG(9, 9)))}
	if err := a.DB.Write(ctx, func(tx *database.Tx) error { return s.members(tx, of.members) }); err != nil {
		return err
	}
	const perCommit = 50
	for first := 0; first < of.descriptions; first += perCommit {
		if first%(10*perCommit) == 0 {
			progress("seeding: %d of %d descriptions", first, of.descriptions)
		}
		err := a.DB.Write(ctx, func(tx *database.Tx) (err error) {
			for n := first; n < first+perCommit && err == nil; n++ {
				err = s.description(tx, n, tx.Now.Add(-history/time.Duration(of.descriptions)*time.Duration(of.descriptions-n)))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := a.Stances.TakeSnapshots(ctx); err != nil {
		return err
	}
	if a.DB.Dialect == database.Postgres { // As autovacuum would have, over those years.
		_, err = a.DB.Writer().ExecContext(ctx, "VACUUM ANALYZE")
	}
	return err
}

func (s *seeder) members(tx *database.Tx, count int) (err error) {
	if tx.Dialect == database.SQLite {
		if err := tx.Exec("PRAGMA cache_size = -1000000").Error; err != nil {
			return err
		}
	}
	rows := make([]models.Member, count-1)
	for i := range rows {
		rows[i] = models.Member{
			ID: models.NewID(), Handle: handleOf(i + 1), HandleKey: handleOf(i + 1), Role: models.RoleMember, State: models.MemberActive,
			JoinedAt: tx.Now.Add(-history), EstablishedAt: tx.Now.Add(-history), ActiveOn: accounts.Day(tx.Now), WelcomeDismissed: true,
		}
		s.people = append(s.people, rows[i].ID)
	}
	s.merges, err = catalog.LoadMerges(tx)
	return errors.Join(err, insert(tx, rows))
}

func (s *seeder) author() models.Authorship {
	return models.Authorship{AuthorID: pick(s.random, s.people), Anonymous: s.random.IntN(5) == 0}
}

func (s *seeder) description(tx *database.Tx, n int, at time.Time) error {
	row := models.Description{ID: models.NewID(), Authorship: s.author(), Moderation: models.ModerationVisible, CreatedAt: at, UpdatedAt: at}
	version := models.DescriptionVersion{
		ID: models.NewID(), DescriptionID: row.ID, Number: 1, Standing: models.StandingOpen, CreatedAt: at,
		DescriptionContent: models.DescriptionContent{Title: s.words(6), Text: s.words(60), Instead: s.words(20)},
	}
	if n%publishEvery == 0 {
		version.Standing, version.AcceptedAt = models.StandingAccepted, &tx.Now
	}
	row.VersionID, row.LatestVersionID = version.ID, version.ID
	stances, first := make([]models.Stance, stancesEach), s.random.IntN(len(s.people))
	for i := range stances {
		stances[i] = models.Stance{
			ID: models.NewID(), MemberID: s.people[(first+i)%len(s.people)], DescriptionID: row.ID, VersionID: version.ID,
			Kind: models.StanceReject, CreatedAt: at, UpdatedAt: at,
		}
		if i%3 > 0 {
			stances[i].Kind, stances[i].Title, stances[i].Text, stances[i].Instead = models.StanceAdopt, version.Title, version.Text, version.Instead
		}
	}
	if err := errors.Join(tx.Create(&row).Error, tx.Create(&version).Error, insert(tx, stances)); err != nil {
		return err
	}
	consenting, err := s.reports(tx, row.ID, at)
	if err = errors.Join(err, fulltext.Index(tx, descriptions.Content(), row.ID)); err != nil || version.AcceptedAt == nil {
		return err
	}
	return s.Findings.Publish(tx, findings.Publication{Description: row.ID, Version: version.ID, Revisions: consenting})
}

// reports files a description's reports, and returns the revisions that consent to publication.
// Of every ten, one is private and one is public and consents. The rest are for members.
func (s *seeder) reports(tx *database.Tx, description models.ID, at time.Time) (consenting []models.ID, _ error) {
	var (
		rows      []models.Report
		revisions []models.ReportRevision
		tags      []models.ReportTag
		links     []models.DescriptionReport
		comments  []models.Comment
		entries   []fulltext.Entry
	)
	index := func(kind models.TargetKind, id models.ID, texts ...string) {
		entries = append(entries, fulltext.Entry{ID: id, Kind: kind, Words: strings.Join(fulltext.Words(strings.Join(texts, " ")), " ")})
	}
	for i := range reportsEach {
		at := at.Add(time.Duration(i) * time.Minute)
		row := models.Report{
			ID: models.NewID(), Authorship: s.author(), Audience: models.AudienceMembers,
			Moderation: models.ModerationVisible, CreatedAt: at, UpdatedAt: at,
		}
		content := s.report()
		revision := models.NewRevision(row.ID, 1, content)
		row.RevisionID, revision.CreatedAt = revision.ID, at
		switch i % 10 {
		case 0:
			row.Audience = models.AudiencePrivate
		case 1:
			row.Audience, row.Shareable, consenting = models.AudiencePublic, true, append(consenting, row.RevisionID)
		}
		tags = append(tags, reports.Classify(&row, content, s.merges)...)
		rows = append(rows, row)
		revisions = append(revisions, revision)
		links = append(links, models.DescriptionReport{DescriptionID: description, ReportID: row.ID, CreatedAt: at})
		index(models.TargetReport, row.ID, content.Title, content.System, content.Observation, content.Harm, content.Evidence[0].Turns[1].Text)
		for range 2 + i%2 {
			comment := models.Comment{
				ID: models.NewID(), ReportID: row.ID, Authorship: s.author(), Audience: row.Audience, Kind: pick(s.random, models.CommentKinds()),
				Text: s.words(15), Moderation: models.ModerationVisible, CreatedAt: at, UpdatedAt: at,
			}
			comments = append(comments, comment)
			index(models.TargetComment, comment.ID, comment.Text)
		}
	}
	return consenting, errors.Join(insert(tx, rows), insert(tx, revisions), insert(tx, tags), insert(tx, links), insert(tx, comments), insert(tx, entries))
}

func insert[T any](tx *database.Tx, rows []T) error {
	return tx.CreateInBatches(rows, rowsPerInsert).Error
}
