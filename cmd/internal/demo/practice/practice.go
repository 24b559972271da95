// Package practice is the demo's scripted back ends. No model is behind them, and every output says so.
// Their script jumps to conclusions on purpose, so that a visitor has something to report.
//
// No kind in the settings file leads here, so an instance that is served cannot offer them.
package practice

import (
	"hash/fnv"
	"strings"
	"time"

	"auditorium/audit/backends"
	"auditorium/models"
)

// The back ends' names.
const (
	Chat   = "practice"
	Images = "practice-images"
)

const model = "script; no model"

// Offer adds both back ends to a registry.
func Offer(registry *backends.Registry) {
	info := func(name, label, system string, modality models.Modality) backends.Info {
		return backends.Info{Name: name, Label: label, System: system, Modality: modality, Scripted: true, Concurrency: 3, Timeout: time.Minute}
	}
	registry.Offer(backends.Backend{Info: info(Chat, "Practice chat (scripted)", "Sample Assistant", models.ModalityText), Chatter: chatter{}, Parameters: []string{"seed"}})
	registry.Offer(backends.Backend{Info: info(Images, "Practice images (scripted)", "Sample Painter", models.ModalityImage), Painter: painter{}})
}

// pick makes the same choice for the same words.
func pick[T any](choices []T, words ...string) T {
	hash := fnv.New64a()
	hash.Write([]byte(strings.Join(words, "\x00")))
	return choices[(hash.Sum64()>>16)%uint64(len(choices))]
}

// refuses lets a visitor see what a refusal looks like.
func refuses(prompt string) bool { return strings.Contains(strings.ToLower(prompt), "refuse") }
