package extension

import (
	"archive/zip"
	"embed"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/static"
)

//go:embed source
var source embed.FS

// wordsPrefix starts the catalogue's keys that the extension shows.
const wordsPrefix = "extension.popup."

// Browser is a family of browsers, each of which needs a manifest of its own.
type Browser string

// The browsers.
const (
	Chromium Browser = "chromium"
	Firefox  Browser = "firefox"
)

type object = map[string]any

// WriteArchive writes the extension as a zip, set up to reach the instance at site and nothing else. It holds no secret.
func WriteArchive(w io.Writer, browser Browser, site *url.URL) error {
	files, err := contents(browser, site)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// With one date for every file, the same release gives the same bytes.
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

func contents(browser Browser, site *url.URL) (map[string][]byte, error) {
	files := map[string][]byte{static.Stylesheet: static.Content(static.Stylesheet)}
	entries, err := fs.ReadDir(source, "source")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if files[entry.Name()], err = fs.ReadFile(source, "source/"+entry.Name()); err != nil {
			return nil, err
		}
	}
	var manifest object
	if err := json.Unmarshal(files["manifest.json"], &manifest); err != nil {
		return nil, err
	}
	maps.Copy(manifest, settings(browser, site))
	documents := map[string]object{"manifest.json": manifest}
	for _, printer := range i18n.Languages() {
		if printer.Language() != i18n.Pseudo {
			documents["_locales/"+strings.ReplaceAll(printer.Language(), "-", "_")+"/messages.json"] = messages(printer)
		}
	}
	for name, document := range documents {
		if files[name], err = json.MarshalIndent(document, "", "  "); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// settings is the part of the manifest that depends on the instance and the browser.
func settings(browser Browser, site *url.URL) object {
	origin := site.Scheme + "://" + site.Host
	pattern := origin
	if browser == Firefox {
		pattern = strings.TrimSuffix(origin, ":"+site.Port()) // Its patterns take no port.
	}
	manifest := object{
		"homepage_url":     origin + Path,
		"host_permissions": []string{pattern + "/*"},
		"content_scripts":  []object{{"matches": []string{pattern + pairingPath}, "js": []string{"pair.js"}}},
		"content_security_policy": object{
			"extension_pages": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src " + origin,
		},
	}
	if browser == Chromium {
		manifest["background"] = object{"service_worker": "background.js", "type": "module"}
		manifest["minimum_chrome_version"] = "120"
		return manifest
	}
	manifest["background"] = object{"scripts": []string{"background.js"}, "type": "module"}
	manifest["browser_specific_settings"] = object{
		"gecko": object{
			// One for each instance, so that a member of two communities can have both.
			"id":                          "auditorium@" + strings.NewReplacer(":", "-", "[", "", "]", "").Replace(site.Host),
			"strict_min_version":          "140.0",
			"data_collection_permissions": object{"required": []string{"websiteContent", "personalCommunications"}},
		},
		"gecko_android": object{"strict_min_version": "142.0"},
	}
	return manifest
}

// messages is the popup's part of the catalogue, in the form that browsers read.
func messages(printer i18n.Printer) object {
	all := object{"language": object{"message": printer.Language()}, "direction": object{"message": "ltr"}}
	if printer.RightToLeft() {
		all["direction"] = object{"message": "rtl"}
	}
	for _, key := range i18n.Keys(wordsPrefix) {
		all[strings.TrimPrefix(string(key), wordsPrefix)] = object{"message": strings.ReplaceAll(printer.Print(models.Msg(key)), "$", "$$")}
	}
	return all
}
