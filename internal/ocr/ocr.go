// Package ocr reads the text in an image with Tesseract, where that is installed. The image goes to it through a pipe,
// so nothing is written to disk and nothing leaves the machine.
package ocr

import (
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"auditorium/internal/memory"
)

const (
	// patience bounds one reading, with its wait for a turn.
	patience = 30 * time.Second
	// leastConfidence is out of 100. Icons and photographs are read as lines of less.
	leastConfidence = 50
)

// Reader runs Tesseract, on one image at a time. The zero Reader has none, and reads every image as empty.
type Reader struct {
	program string
	turn    chan struct{}
}

// Page is the text of an image.
type Page struct {
	Bounds image.Rectangle
	Lines  []Line
}

// Line is one line of text, and where it stands.
type Line struct {
	Text   string
	Bounds image.Rectangle
}

// Text is all the lines.
func (p Page) Text() string {
	var text strings.Builder
	for _, line := range p.Lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// Find gives a Reader that uses the tesseract on PATH, if there is one.
func Find() *Reader {
	program, _ := exec.LookPath("tesseract")
	return &Reader{program: program, turn: make(chan struct{}, 1)}
}

// Read finds the lines in an image, in every language that is installed. The file must be one that this program
// encoded: Tesseract takes anything that is not an image for a list of files to open.
func (r *Reader) Read(ctx context.Context, file io.Reader, width, height int) (Page, error) {
	if r.program == "" {
		return Page{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return Page{}, ctx.Err()
	}
	release, err := memory.Borrow(ctx, cost(width, height))
	if err != nil {
		return Page{}, err
	}
	defer release()
	listing, err := r.run(ctx, nil, "--list-langs")
	if err != nil {
		return Page{}, err
	}
	_, names, _ := strings.Cut(listing, "\n")
	languages := slices.DeleteFunc(strings.Fields(names), func(name string) bool { return name == "osd" })
	table, err := r.run(ctx, file, "stdin", "stdout", "-l", strings.Join(languages, "+"), "--psm", "6", "tsv")
	return parse(table), err
}

func (r *Reader) run(ctx context.Context, input io.Reader, args ...string) (string, error) {
	command := exec.CommandContext(ctx, r.program, args...)
	// Its threads spin while they wait, which on a small server is slower than having one.
	command.Stdin, command.Env = input, append(os.Environ(), "OMP_THREAD_LIMIT=1")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("run tesseract: %w", err)
	}
	return string(output), nil
}

// parse reads Tesseract's table, in which the row of a page or a line comes before those of its words.
func parse(table string) Page {
	const (
		level, left, confidence, text   = 0, 6, 10, 11
		pageLevel, lineLevel, wordLevel = "1", "4", "5"
	)
	var (
		page  Page
		line  Line
		words []string
		total float64
	)
	endLine := func() {
		if len(words) > 0 && total/float64(len(words)) >= leastConfidence {
			line.Text = strings.Join(words, " ")
			page.Lines = append(page.Lines, line)
		}
		words, total = nil, 0
	}
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "\t")
		if len(cells) <= text {
			continue
		}
		switch word := strings.TrimSpace(cells[text]); {
		case cells[level] == pageLevel:
			page.Bounds = rectangle(cells[left:])
		case cells[level] == lineLevel:
			endLine()
			line.Bounds = rectangle(cells[left:])
		case cells[level] == wordLevel && word != "":
			sure, _ := strconv.ParseFloat(cells[confidence], 64)
			words, total = append(words, word), total+sure
		}
	}
	endLine()
	return page
}

// rectangle reads a left edge, a top edge, a width and a height.
func rectangle(cells []string) image.Rectangle {
	var n [4]int
	for i := range n {
		n[i], _ = strconv.Atoi(cells[i])
	}
	return image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3])
}

// cost is the memory that Tesseract takes for an image. It measured 59 MB for 3 megapixels, and 147 MB for 12.
func cost(width, height int) int64 { return 40<<20 + 10*int64(width)*int64(height) }
