//go:build manual

package tour

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/internal/testenv"
)

// TestPicturesOfTheManual writes docs/pictures from the demo.
func TestPicturesOfTheManual(t *testing.T) {
	sites, chromium := startDemo(t), browser.Start(t)
	save := func(name string, p *browser.Person, from string) {
		// The manual says once that its pictures are of the demo.
		browser.Evaluate[bool](p, fmt.Sprintf(`document.querySelector(".banner").remove(), document.documentElement.style.scrollPadding = "1rem",
			document.querySelector(%q).scrollIntoView(), true`, from))
		require.NoError(t, os.WriteFile(filepath.Join(testenv.Root(t), "docs", "pictures", name+".png"), p.InView(), 0o600))
	}
	phone, desktop := chromium.Person(sites[0], browser.Phone, browser.Light), chromium.Person(sites[0], browser.Desktop, browser.Light)
	stop := func(p *browser.Person, title string) *browser.Person { return p.Go(sites[0] + "/demo").Click(title) }

	save("member-home", stop(phone, "As a member"), "body")
	save("member-guidance", stop(phone, "From a screenshot to guidance"), "#guidance")
	save("member-report", phone.Go(sites[0]+"/reports/new"), "h1")
	save("member-description", stop(desktop, "An accepted description, and its dissent"), "h1")
	save("member-vote", stop(phone, "A vote that waits for you"), ".ballot")
	save("member-judge", stop(phone, "Judge some replies").Click("Start"), ".progress")
	save("organiser-invitation", stop(desktop, "As a moderator").Go(sites[0]+"/invitations"), "h1")
	save("organiser-sheet", desktop.Go(sites[0]+"/sheets"), "h1")
	save("organiser-study", stop(desktop, "How often does it happen?"), "h1")
	save("organiser-dossier", stop(desktop, "A dossier"), "main")
	save("moderator-queue", stop(desktop, "A complaint in the queue"), "body")
	save("operator-status", desktop.Go(sites[0]+"/status"), "h1")
	save("practitioner-letter", stop(desktop, "A letter, as its reader sees it"), "h1")
	save("practitioner-desk", stop(desktop, "An AI team's desk").Click("Table"), "h1")
}
