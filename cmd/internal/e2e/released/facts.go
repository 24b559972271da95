package released

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/app"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/testenv"
)

// A fact is one line about a program. The functions here list them, the same way for a release and for today.

var routeParameter = regexp.MustCompile(`:[^/]+`)

// routeFacts leaves out static files, whose names follow their content.
func routeFacts(t testing.TB, instance *app.App) (facts []string) {
	t.Helper()
	handler, err := instance.Handler()
	require.NoError(t, err)
	methods := []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}
	for _, route := range handler.Routes() {
		if slices.Contains(methods, route.Method) && !strings.HasPrefix(route.Path, "/static/") {
			facts = append(facts, routeParameter.ReplaceAllString(route.Path, "{}")+" "+route.Method)
		}
	}
	return facts
}

func migrationFacts(t testing.TB) (facts []string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(testenv.Root(t), "internal", "database", "migrations", "*.sql"))
	require.NoError(t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		facts = append(facts, fmt.Sprintf("%s %x", filepath.Base(file), sha256.Sum256(content)))
	}
	return facts
}

// needs marks a fact about what a caller must give. One of those may go, and none may be added.
const needs = " needs "

var (
	helpCommand  = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z-]+)*) (?:--|<|\[)`)
	helpFlag     = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)(=(?:"[^"]*"|\d\S*)?)?`)
	helpVariable = regexp.MustCompile(`\$AUDITORIUM_\w+`)
	helpRequired = regexp.MustCompile(` (--[\w-]+|<)`)
)

// commandFacts reads the program's help: each command's flags, the defaults that it shows, its variables, and what it requires.
func commandFacts(t testing.TB) (facts []string) {
	t.Helper()
	help := func(command string) string {
		output, err := exec.CommandContext(t.Context(), rig.Binary(t), append(strings.Fields(command), "--help")...).Output()
		require.NoError(t, err)
		return string(output)
	}
	for _, match := range helpCommand.FindAllStringSubmatch(help(""), -1) {
		command, text := match[1], help(match[1])
		usage, _, _ := strings.Cut(text, "\n")
		for _, flag := range helpFlag.FindAllStringSubmatch(text, -1) {
			facts = append(facts, command+": "+flag[2]+flag[3])
			if flag[1] != "" {
				facts = append(facts, command+": "+flag[1])
			}
		}
		for _, variable := range helpVariable.FindAllString(text, -1) {
			facts = append(facts, command+": "+variable)
		}
		for position := range strings.Count(usage, "<") {
			facts = append(facts, fmt.Sprint(command, ": argument ", position+1))
		}
		arguments := 0
		for _, required := range helpRequired.FindAllStringSubmatch(usage, -1) {
			if required[1] == "<" {
				arguments++
				required[1] = fmt.Sprint("argument ", arguments)
			}
			facts = append(facts, command+":"+needs+required[1])
		}
	}
	return facts
}
