// Command release builds the release archives and their checksums. Run it from the root of the repository.
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

type release struct {
	Version string   `arg:"" help:"The version that the program will print, such as 0.1.0."`
	Out     string   `help:"Folder to write to." default:"dist"`
	Targets []string `help:"Systems to build for." default:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64"`
}

// manual is what an archive holds beside the program.
var manual = []string{"README.md", "CONTRIBUTING.md", "FEDERATION.md", "SECURITY.md", "docs"}

func main() {
	var r release
	command := kong.Parse(&r, kong.Name("release"))
	command.FatalIfErrorf(r.build(context.Background()))
}

func (r release) build(ctx context.Context) error {
	if err := os.MkdirAll(r.Out, 0o750); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range r.Targets {
		system, processor, _ := strings.Cut(target, "/")
		name := strings.Join([]string{"auditorium", r.Version, system, processor}, "-")
		fmt.Fprintln(os.Stderr, "building", name)
		program, err := r.compile(ctx, system, processor)
		if err != nil {
			return fmt.Errorf("build for %s: %w", target, err)
		}
		var archive bytes.Buffer
		if err := pack(&archive, name, program); err != nil {
			return err
		}
		file := filepath.Join(r.Out, name+".tar.gz")
		if err := os.WriteFile(file, archive.Bytes(), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), filepath.Base(file))
		fmt.Println(file)
	}
	return os.WriteFile(filepath.Join(r.Out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

func (r release) compile(ctx context.Context, system, processor string) ([]byte, error) {
	program := filepath.Join(r.Out, ".program")
	defer os.Remove(program)
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", program,
		"-ldflags", "-s -w -X auditorium/cmd/internal/app.version="+r.Version, "./cmd/auditorium")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// pack leaves out owners and times, so that the same source gives the same archive.
func pack(out io.Writer, folder string, program []byte) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	add := func(name string, mode int64, content []byte) error {
		if err := archive.WriteHeader(&tar.Header{Name: path.Join(folder, name), Mode: mode, Size: int64(len(content))}); err != nil {
			return err
		}
		_, err := archive.Write(content)
		return err
	}
	err := add("auditorium", 0o755, program)
	for _, root := range manual {
		err = errors.Join(err, fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(name)
			return errors.Join(err, add(name, 0o644, content))
		}))
	}
	return errors.Join(err, archive.Close(), compressed.Close())
}
