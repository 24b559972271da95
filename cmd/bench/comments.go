package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

const commentsEach = 50

// comments compares the server's work for a comment on a report in a large finding with that in a small one.
func (r run) comments(ctx context.Context, server *process) error {
	small, _, smallErr := r.subject.commentOnFinding(ctx, server, 10)
	large, recount, largeErr := r.subject.commentOnFinding(ctx, server, 1000)
	if err := errors.Join(smallErr, largeErr); err != nil {
		return err
	}
	printTime("A comment, in a finding of 1,000 reports against 10: processor time", large, small, 2)
	printTime("The recount that follows such comments, against one of them", recount, large, 0)
	return nil
}

// commentOnFinding is the processor time of one comment with its jobs, and how long the recount then takes.
func (in *instance) commentOnFinding(ctx context.Context, server *process, size int) (each, recount time.Duration, err error) {
	reports := make([]string, size)
	for i := range reports {
		body := fmt.Sprintf(`{"title": "Report %d", "system": "ChatGPT", "observation": %q, "audience": "public", "shareable": true}`, i, word(i))
		if reports[i], err = in.call(ctx, http.MethodPost, "/reports", body); err != nil {
			return 0, 0, err
		}
	}
	description, err := in.call(ctx, http.MethodPost, "/descriptions", `{"title": "Many", "text": "Many.", "reports": ["`+strings.Join(reports, `", "`)+`"]}`)
	if err != nil {
		return 0, 0, err
	}
	proposal, proposalErr := in.call(ctx, http.MethodPost, "/proposals", `{"kind": "accept_description", "publish": true, "description": "`+description+`"}`)
	_, ballotErr := in.call(ctx, http.MethodPut, "/proposals/"+proposal+"/ballot", `{"choice": "yes"}`)
	published := database.Require(in.DB.Read(ctx).Model(&models.Finding{}).Where("description_id = ?", description))
	settled := in.settle(ctx)
	before, err := server.processorTime()
	err = errors.Join(proposalErr, ballotErr, published, settled, err)
	for i := 0; err == nil && i < commentsEach; i++ {
		_, err = in.call(ctx, http.MethodPost, "/reports/"+reports[i%size]+"/comments", `{"text": "Me too."}`)
		err = errors.Join(err, in.settle(ctx))
	}
	after, afterErr := server.processorTime()
	began := time.Now()
	err = errors.Join(err, afterErr, in.Findings.Recount(ctx), in.settle(ctx))
	return (after - before) / commentsEach, time.Since(began), err
}

func (p *process) processorTime() (time.Duration, error) {
	const tick = 10 * time.Millisecond
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.command.Process.Pid))
	return time.Duration(number(stat, `\) (?:\S+ ){11}(\d+)`)+number(stat, `\) (?:\S+ ){12}(\d+)`)) * tick, err
}
