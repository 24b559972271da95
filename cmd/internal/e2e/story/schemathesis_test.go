//go:build schemathesis

package story

import (
	"cmp"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestSchemathesisFindsNoFault(t *testing.T) {
	require.NotEmpty(t, os.Getenv("AUDITORIUM_TEST_ISOLATED"), "run it with -exec .ci/isolated: the instance would call the addresses that it is sent")
	program := os.Getenv("AUDITORIUM_TEST_SCHEMATHESIS")
	require.NotEmpty(t, program, "set AUDITORIUM_TEST_SCHEMATHESIS to the program's path")
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	rig.Publish(ada.Describe(rig.JSON{"reports": []string{ada.Report(rig.JSON{"audience": "public", "shareable": true})}}), ada)

	command := exec.CommandContext(t.Context(), program, "run", in.URL+api.Prefix+"/openapi.json",
		"--header", "Authorization: Bearer "+ada.Token, "--checks", "not_a_server_error", "--continue-on-failure", "--no-shrink",
		"--phases", cmp.Or(os.Getenv("AUDITORIUM_TEST_PHASES"), "fuzzing"), "--max-examples", cmp.Or(os.Getenv("AUDITORIUM_TEST_EXAMPLES"), "5"),
		"--suppress-health-check", "all", "--no-color",
		// These would end the token or the powers with which the rest are tried.
		"--exclude-name-regex", `^DELETE /me(/logins/.*)?$|step-down|sign-out|^POST /me/lock$`)
	command.Dir, command.Stdout, command.Stderr = t.TempDir(), os.Stdout, os.Stderr
	command.Env = []string{"HOME=" + command.Dir, "PYTHONUTF8=1"}
	require.NoError(t, command.Run())
	ada.Get("/complaints").Expect(http.StatusOK)
}
