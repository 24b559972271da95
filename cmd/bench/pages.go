package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// page is one kind of page, at several addresses where it shows one record of many.
type page struct {
	name  string
	paths []string
	// growth is how many times longer it may take at the chosen size than at usual.
	growth float64
}

// everyday is how many of the pages, from the first, have a target for their rate too.
const everyday = 4

func (in *instance) pages(ctx context.Context) ([]page, error) {
	tx := in.DB.Read(ctx)
	var failure error
	// Ids are random, so the first by id are spread over the whole history.
	some := func(query *gorm.DB, path func(models.ID) string) []string {
		ids, err := database.Column[models.ID](query.Order("id").Limit(50), "id")
		failure = errors.Join(failure, err)
		return lists.Map(ids, path)
	}
	// deep is the page of a list that lies halfway down.
	deep := func(path, table string) []string {
		count, err := database.Count(tx.Table(table))
		var row models.Description
		failure = errors.Join(failure, err, tx.Table(table).Select("id", "created_at").Order("created_at").Offset(count/2).Take(&row).Error)
		return []string{path + "?after=" + url.QueryEscape(string(database.EncodeCursor(row.CreatedAt, row.ID)))}
	}
	searches := func(ranks ...int) []string {
		return lists.Map(ranks, func(rank int) string { return "/search?q=" + word(rank) })
	}
	return []page{
		{"Home", []string{"/"}, 2},
		{"Report list", []string{"/reports"}, 2},
		{"A report", some(tx.Model(&models.Report{}).Where("audience <> ?", models.AudiencePrivate), models.ReportPath), 2},
		{"A description", some(tx.Model(&models.Description{}), models.DescriptionPath), 2},
		{"Deep in the reports", deep("/reports", "reports"), 2},
		{"Deep in the descriptions", deep("/descriptions", "descriptions"), 2},
		{"Deep in the findings", deep("/findings", "findings"), 2},
		{"Search", append(searches(0, 10, 100, 1000), "/search?q="+word(20)+"+"+word(200)), 4},
		{"The verification queue", []string{"/verify"}, 2},
		{"The charts", []string{"/explore"}, 2},
		{"The desk", []string{models.DeskPath}, 2},
		{"The desk's table", []string{models.DeskTablePath}, 2},
		{"A description's reports", some(tx.Model(&models.Description{}), func(id models.ID) string { return models.DescriptionPath(id) + "/reports" }), 2},
		{"A finding", some(tx.Model(&models.Finding{}), models.FindingPath), 2},
		{"A dossier", some(tx.Model(&models.Finding{}), func(id models.ID) string { return models.DossierPath + "?finding=" + string(id) }), 2},
		{"Starting a study", some(tx.Model(&models.Description{}), func(id models.ID) string { return "/studies/new?description=" + string(id) }), 2},
		{"The report form", []string{"/reports/new"}, 2},
	}, failure
}

func (in *instance) browse(p page) []request {
	return lists.Map(p.paths, func(path string) request { return get(in.addr, path, in.cookie(), "Accept: text/html") })
}

// memberRates compares the everyday pages with the least that a page from a database can do.
func (r run) memberRates(ctx context.Context, server *process) error {
	bare, err := r.serveBaselines(ctx)
	if err != nil {
		return err
	}
	defer bare.stop()
	pages, err := r.subject.pages(ctx)
	if err != nil {
		return err
	}
	for _, p := range pages[:everyday] {
		baseline, err := load(ctx, bare.addr, clients, repeat([]request{get(bare.addr, "/page?login="+r.subject.member)}, r.For))
		if err != nil {
			return err
		}
		requests := r.subject.browse(p)
		rate, err := r.rate(ctx, server, p.name, requests...)
		if err != nil {
			return err
		}
		before, beforeErr := server.queries(ctx)
		_, err = fetch(ctx, server.addr, requests[0])
		after, afterErr := server.queries(ctx)
		if err := errors.Join(beforeErr, err, afterErr); err != nil {
			return err
		}
		printRate(fmt.Sprintf("%s, signed in (%.0f queries)", p.name, after-before), rate, baseline.rate(), 0.35)
	}
	return nil
}

// growth compares each page with itself at the usual size, one request at a time.
func (r run) growth(ctx context.Context, _ *process) error {
	small, err := r.serve(ctx, r.usual)
	if err != nil {
		return err
	}
	defer small.stop()
	usual, usualErr := r.usual.pages(ctx)
	grown, grownErr := r.subject.pages(ctx)
	if err := errors.Join(usualErr, grownErr); err != nil {
		return err
	}
	timeAlone := func(in *instance, p page) (timings, error) {
		if _, err := load(ctx, in.addr, 1, once(in.browse(p))); err != nil {
			return timings{}, err
		}
		return load(ctx, in.addr, 1, repeat(in.browse(p), r.For/2))
	}
	for i, p := range grown {
		before, beforeErr := timeAlone(r.usual, usual[i])
		after, afterErr := timeAlone(r.subject, p)
		if err := errors.Join(beforeErr, afterErr); err != nil {
			return err
		}
		printTime(p.name+": p95, against usual", after.p95(), before.p95(), p.growth)
	}
	return nil
}
