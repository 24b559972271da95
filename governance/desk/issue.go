package desk

import (
	"context"
	"regexp"
	"strings"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
)

// issueReports is how many reports an issue quotes. The finding's page has them all, with their evidence.
const issueReports = 5

var backticks = regexp.MustCompile("`+")

// issue writes a finding as Markdown. All that came from a member or another server stands as code, the one place where
// trackers load no image, mention nobody, link no other issue and run no slash command.
func issue(ctx context.Context, f findings.Finding) string {
	say := func(m models.Message) string { return i18n.M(ctx, m) }
	facts := []string{say(f.FirstLine()), say(f.DissentLine()), say(f.StatusLine())}
	if f.Severity != "" {
		facts = append(facts, say(models.Msg("finding.severity_is").Phrase("severity", models.Named("severity", f.Severity))))
	}
	if len(f.Systems) > 0 {
		names := lists.Map(f.Systems, func(s catalog.System) string { return s.Name })
		facts = append(facts, i18n.T(ctx, "filter.part", "field", i18n.T(ctx, "filter.system"), "value", strings.Join(names, ", ")))
	}
	link := strings.NewReplacer("<", "%3C", ">", "%3E", " ", "%20", "\n", "", "\r", "").Replace(f.Origin.URL)
	parts := []string{"# " + codeSpan(f.Title), "<" + link + ">", codeBlock(strings.Join(facts, "\n"))}
	section := func(heading models.Key, texts ...string) {
		if strings.Join(texts, "") != "" {
			parts = append(append(parts, "## "+i18n.T(ctx, heading)), lists.Map(texts, codeBlock)...)
		}
	}
	section("desk.issue.text", f.Text)
	section("desk.issue.instead", f.Instead)
	quoted := f.Reports[:min(len(f.Reports), issueReports)]
	section("desk.issue.reports", lists.Map(quoted, func(r findings.Report) string { return r.Title + "\n\n" + r.Observation })...)
	if more := len(f.Reports) - len(quoted); more > 0 {
		parts = append(parts, i18n.N(ctx, "desk.issue.more", more))
	}
	section("desk.issue.dissent", lists.Map(f.Dissents, func(d findings.Dissent) string {
		if d.Parent != "" {
			return i18n.T(ctx, "export.reply", "text", d.Text)
		}
		return d.Text
	})...)
	section("desk.issue.terms", say(f.TermsLine()))
	return strings.Join(append(parts, i18n.T(ctx, "desk.issue.footer")), "\n\n") + "\n"
}

func codeSpan(text string) string {
	fence := fenceFor(text, 1)
	return fence + " " + strings.Join(strings.Fields(text), " ") + " " + fence
}

func codeBlock(text string) string {
	fence := fenceFor(text, 3)
	return fence + "text\n" + text + "\n" + fence
}

// fenceFor is longer than any run of backticks in the text, which therefore cannot close it.
func fenceFor(text string, length int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		length = max(length, len(run)+1)
	}
	return strings.Repeat("`", length)
}
