package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"auditorium/audit/backends"
	"auditorium/internal/config"
	"auditorium/internal/i18n"
)

type backendCommand struct {
	config.Backends

	Add    backendAddCommand    `cmd:"" help:"Connect a model. A running instance offers it at once."`
	List   backendListCommand   `cmd:"" help:"Print each back end's name, modality, model and who receives its prompts."`
	Try    backendTryCommand    `cmd:"" help:"Ask a back end for one short reply or one image, which a paid service charges for."`
	Remove backendRemoveCommand `cmd:"" help:"Disconnect a model. Earlier runs keep their outputs."`
}

type backendAddCommand struct {
	Kind          string        `arg:"" help:"ollama, llama.cpp, openai, openai-compatible, anthropic, openai-images, automatic1111, stable-diffusion.cpp or replicate."`
	Model         string        `help:"The model's name at the service."`
	Name          string        `help:"A short name for this back end. By default, its kind."`
	Endpoint      string        `help:"The service's address, where it is not the usual one." placeholder:"URL"`
	KeyFile       string        `help:"A file that holds the key." type:"path" placeholder:"FILE"`
	KeyEnv        string        `help:"A variable that holds the key, here and wherever the instance is served." placeholder:"NAME"`
	Label         string        `help:"What members see it called."`
	Size          string        `help:"An image's size, such as 1024x1024."`
	MaxTokens     int           `help:"The longest reply, reasoning included."`
	ContextTokens int           `help:"How much an Ollama model can read, where that is not 4096 tokens."`
	Timeout       time.Duration `help:"How long one output may take."`
}

func (c backendAddCommand) Run(in invocation, parent *backendCommand) error {
	path := parent.BackendsPath(in.storage)
	err := backends.Add(path, backends.Settings{
		Kind: backends.Kind(c.Kind), Model: c.Model, Name: c.Name, URL: c.Endpoint, KeyFile: c.KeyFile, KeyEnv: c.KeyEnv,
		Label: c.Label, Size: c.Size, MaxTokens: c.MaxTokens, ContextTokens: c.ContextTokens, Timeout: backends.Duration(c.Timeout),
	})
	if err != nil {
		return err
	}
	return in.println("Added to", path+". To see that it answers: auditorium backend try", cmp.Or(c.Name, c.Kind))
}

type backendListCommand struct{}

func (backendListCommand) Run(in invocation, parent *backendCommand) error {
	registry, err := backends.Open(parent.BackendsPath(in.storage), in.log)
	if err != nil {
		return err
	}
	for _, b := range registry.All() {
		if err := in.println(strings.Join([]string{b.Name, string(b.Modality), cmp.Or(b.Model, "-"), cmp.Or(b.Recipient, "local")}, "\t")); err != nil {
			return err
		}
	}
	return nil
}

type backendTryCommand struct {
	Name string `arg:""`
}

func (c backendTryCommand) Run(in invocation, parent *backendCommand) error {
	registry, err := backends.Open(parent.BackendsPath(in.storage), in.log)
	if err != nil {
		return err
	}
	backend, found := registry.Find(c.Name)
	if !found {
		return fmt.Errorf("there is no back end named %q; see auditorium backend list", c.Name)
	}
	model, err := backend.Probe(in)
	if failure, failed := errors.AsType[*backends.Failure](err); failed {
		return fmt.Errorf("%s did not answer (%s): %s", c.Name, failure.Cause, cmp.Or(failure.Detail, i18n.English().Error(err)))
	} else if err != nil {
		return err
	}
	return in.println(c.Name, "answered as", cmp.Or(model, backend.Label))
}

type backendRemoveCommand struct {
	Name string `arg:""`
}

func (c backendRemoveCommand) Run(in invocation, parent *backendCommand) error {
	return backends.Remove(parent.BackendsPath(in.storage), c.Name)
}
