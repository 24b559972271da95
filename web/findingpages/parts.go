package findingpages

import (
	"context"
	"net/url"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/web/ui"
)

const previewLength = 200

// thread is a dissent with all the replies below it. Without an opening, the dissent itself stayed with the community.
type thread struct {
	opening *findings.Dissent
	replies []findings.Dissent
}

// threads groups dissent, which comes oldest first, and so has each parent before its replies.
func threads(dissents []findings.Dissent) []thread {
	var all []thread
	place := map[models.ID]int{}
	for _, dissent := range dissents {
		if dissent.Parent == "" {
			place[dissent.ID] = len(all)
			all = append(all, thread{opening: &dissent})
			continue
		}
		at, known := place[dissent.Parent]
		if !known {
			at, place[dissent.Parent] = len(all), len(all)
			all = append(all, thread{})
		}
		place[dissent.ID] = at
		all[at].replies = append(all[at].replies, dissent)
	}
	return all
}

func labelLinks(ctx context.Context, systems []catalog.System, tags ...[]models.Tag) []ui.Link {
	var links []ui.Link
	for _, system := range systems {
		links = append(links, ui.Link{Text: system.Name, URL: models.SystemPath(system.ID)})
	}
	for _, tag := range slices.Concat(tags...) {
		links = append(links, ui.Link{Text: i18n.M(ctx, catalog.Label(tag)), URL: "/findings?tag=" + url.QueryEscape(string(tag))})
	}
	return links
}

// linkPreview leads with the standing and the dissent, as a card in a timeline may be all that someone reads.
func linkPreview(ctx context.Context, f findings.Finding) string {
	text := markup.Excerpt(markup.PlainText(markup.Markdown(f.Text)), previewLength)
	return i18n.M(ctx, f.FirstLine()) + " " + i18n.M(ctx, f.DissentLine()) + " " + text
}

func standingTone(standing models.Standing) ui.Tone {
	if standing == models.StandingAccepted {
		return ui.Good
	}
	return ui.Caution
}

// StatusTone is the tone of a badge that shows the status.
func StatusTone(status findings.Status) ui.Tone {
	switch status {
	case findings.ConfirmedFixed:
		return ui.Good
	case findings.StillHappening:
		return ui.Problem
	case findings.FixClaimed, findings.Declined:
		return ui.Caution
	}
	return ui.Neutral
}

func dissentCount(n int) models.Message {
	if n == 0 {
		return models.Msg("finding.undisputed")
	}
	return models.Msg("dissent.count").Count(n)
}
