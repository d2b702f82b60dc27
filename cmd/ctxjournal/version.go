package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"
)

// A release build sets these with -ldflags -X.
var (
	version      string // such as 1.2.3
	actionSource string // where this version of the Action is published: OWNER/REPO@REF
)

func versionCommand() command {
	return command{
		name:    "version",
		summary: "Print the version, as --version does",
		example: "ctxjournal version",
		setup:   func(c *cli, _ *pflag.FlagSet) runner { return c.printVersion },
	}
}

func (c *cli) printVersion([]string) error {
	fmt.Fprintf(c.stdout, "ctxjournal %s (%s, %s/%s)\n", programVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if actionSource != "" {
		fmt.Fprintln(c.stdout, "Action:", actionSource)
	}
	return nil
}

// programVersion falls back on what `go install` recorded of the clone that it built.
func programVersion() string {
	recorded := ""
	if info, found := debug.ReadBuildInfo(); found {
		recorded = strings.Trim(strings.TrimPrefix(info.Main.Version, "v"), "()")
	}
	return cmp.Or(version, recorded, "devel")
}
