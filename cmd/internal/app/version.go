package app

import "runtime/debug"

// version is set by the linker in release archives.
var version string

// Version is the release, or else what the Go toolchain knows of the commit.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "0.1.0-dev"
}
