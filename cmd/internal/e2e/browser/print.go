package browser

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// PDF prints the page on A4. Like a screenshot, it is kept under the given name if a folder is set for them.
func (p *Person) PDF(name string) []byte {
	p.t.Helper()
	printed, err := chromedp.Call(p.ctx, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: 8.27, PaperHeight: 11.69})
	require.NoError(p.t, err)
	if folder := os.Getenv("AUDITORIUM_TEST_SCREENSHOTS"); folder != "" {
		require.NoError(p.t, os.WriteFile(filepath.Join(folder, name+".pdf"), printed.Data, 0o600))
	}
	return printed.Data
}
