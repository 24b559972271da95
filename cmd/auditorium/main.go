// Command auditorium runs and looks after an instance of Auditorium.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"auditorium/cmd/internal/app"
	"auditorium/internal/config"
	"auditorium/internal/i18n"
)

type commandLine struct {
	config.Storage
	LogFormat string `help:"Write logs as text or as json." enum:"text,json" default:"text"`

	Serve      serveCommand      `cmd:"" help:"Run the instance."`
	Demo       demoCommand       `cmd:"" help:"Run sample communities on this machine, in a temporary folder."`
	Init       initCommand       `cmd:"" help:"Set the community up without a browser, and print the founder's API token."`
	Member     memberCommand     `cmd:"" help:"Manage members."`
	Backend    backendCommand    `cmd:"" help:"Manage the AI models that members can run."`
	Ledger     ledgerCommand     `cmd:"" help:"Check the record of every use of power."`
	Transcript transcriptCommand `cmd:"" help:"Print a chat export as JSON. It needs no instance."`
	Language   languageCommand   `cmd:"" help:"Check the languages in the data folder, and print the messages that one has yet to translate."`
	Backup     backupCommand     `cmd:"" help:"Write records, images and signing keys to one archive. The instance can go on serving."`
	Restore    restoreCommand    `cmd:"" help:"Fill an empty instance from a backup."`
	Deliveries deliveriesCommand `cmd:"" help:"Send or drop the deliveries that a restore or a crash held back."`
	Jobs       jobsCommand       `cmd:"" help:"Retry or drop the background jobs that were set aside."`
	Purge      purgeCommand      `cmd:"" help:"Confirm that quarantined content is to be destroyed."`
	Doctor     doctorCommand     `cmd:"" help:"Check the address, proxy, clock, storage, mail and back ends."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "auditorium:", strings.Join(strings.Fields(i18n.English().Error(err)), " "))
		os.Exit(1)
	}
}

func run(args []string) error {
	var line commandLine
	parser, err := kong.New(&line, kong.Name("auditorium"), kong.DefaultEnvars("AUDITORIUM"), kong.Resolvers(config.SecretFiles()),
		kong.Description("A community-governed, federated server for auditing generative AI."))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w; see auditorium --help", err)
	}
	if line.Data == "" {
		return errors.New("--data, or AUDITORIUM_DATA, is empty; name a folder, or leave it out to use ./data")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if line.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	return command.Run(invocation{Context: ctx, storage: line.Storage, stdout: os.Stdout, stderr: os.Stderr, log: log})
}

type versionCommand struct{}

func (versionCommand) Run(in invocation) error { return in.println("auditorium", app.Version()) }
