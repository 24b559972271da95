package transcripts

import (
	"cmp"
	"regexp"
)

type webUIChat struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Models []string `json:"models"`
	Time   moment   `json:"timestamp"`
	Params struct {
		System string `json:"system"`
	} `json:"params"`
	History struct {
		Current  string                   `json:"currentId"`
		Messages map[string]*webUIMessage `json:"messages"`
	} `json:"history"`
	// Flat is a copy of one branch.
	Flat []*webUIMessage `json:"messages"`
}

type webUIMessage struct {
	message
	Parent string `json:"parentId"`
	Model  string `json:"model"`
	Time   moment `json:"timestamp"`
	// Memory is what Open WebUI recalled about the person for this reply.
	Memory string `json:"userContext"`
}

var foldedWork = regexp.MustCompile(`(?s)<details\s[^>]*type="(?:reasoning|tool_calls|code_interpreter)".*?</details>`)

func (r *reading) openWebUI(raw []byte) (Conversation, error) {
	source, err := decode[struct {
		webUIChat
		Chat    *webUIChat `json:"chat"`
		Created moment     `json:"created_at"`
	}](raw)
	if err != nil {
		return Conversation{}, err
	}
	chat := cmp.Or(source.Chat, &source.webUIChat)
	c := Conversation{
		ID: cmp.Or(source.ID, chat.ID), Title: cmp.Or(chat.Title, source.Title), System: "Open WebUI",
		Model: cmp.Or(chat.Models...), Started: cmp.Or(source.Created, chat.Time).Time,
	}
	narrate := eachInto(func(thread *Thread, m *webUIMessage) {
		if m == nil {
			return
		}
		if m.Role == "assistant" {
			m.Content.text = foldedWork.ReplaceAllString(m.Content.text, "")
		}
		thread.remember(TraceMemory, m.Memory)
		c.UnknownParts += m.tell(thread, Turn{Model: cmp.Or(m.Model, c.Model), Time: m.Time.Time})
	})
	nodes := tree[*webUIMessage]{}
	for id, m := range chat.History.Messages {
		if m != nil {
			nodes[id] = node[*webUIMessage]{parent: m.Parent, time: m.Time.Time, message: m}
		}
	}
	if len(nodes) == 0 {
		c.Thread = narrate(chat.Flat, func(int) {})
	}
	err = nodes.unfold(&c, chat.History.Current, r.options.Branches, narrate)
	c.remember(TraceInstructions, chat.Params.System)
	return c, err
}
