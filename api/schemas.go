package api

import (
	"cmp"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// Generated clients use the schemas' names, so a type or a package that is renamed keeps the name that it was released with.
var (
	// releasedPrefixes maps a package to its released name.
	releasedPrefixes = map[string]string{"home": "overview", "positions": "uptake", "search": "lookup", "subscriptions": "follows"}
	// releasedNames maps the name that a type would get to its released one.
	releasedNames = map[string]string{
		"MembersResignation":   "OfficeResignation",
		"PagePostscript":       "PageFollowUp",
		"Postscript":           "FollowUp",
		"ReportsAltOffer":      "IllustrationsOffer",
		"ReportsAltText":       "IllustrationsWording",
		"ReportsCoverage":      "CoverageCoverage",
		"ReportsImageAddition": "IllustrationsAddition",
		"ReportsImageEdit":     "IllustrationsEdit",
		"ReportsMatch":         "SimilarMatch",
		"ReportsPageAltOffer":  "IllustrationsPageOffer",
		"ReportsPageMatch":     "SimilarPageMatch",
		"ReportsPairCount":     "CoveragePairCount",
		"ReportsSystemCount":   "CoverageSystemCount",
		"ReportsTagCount":      "CoverageTagCount",
	}
)

// schemaName prefixes a type with its package, since several have a Report or a Patch.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, pkg := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if _, argument, generic := strings.Cut(t.Name(), "["); generic {
		pkg, _, _ = strings.Cut(path.Base(argument), ".")
	}
	if pkg != "." && pkg != "models" && pkg != "api" {
		pkg = cmp.Or(releasedPrefixes[pkg], pkg)
		name = strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
	return cmp.Or(releasedNames[name], name)
}
