package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// contender is one way to do a benchmark's job. Only args is timed.
type contender struct {
	name   string
	repo   repo
	args   []string
	input  string
	status []int   // the exit statuses that count as success; none means 0
	bar    float64 // the highest ratio to the baseline that the project accepts; 0 is none

	before func(round int)                // prepares a run
	verify func(round int, output string) // makes sure that a run did its job
}

// result holds a contender's figures, one for each round.
type result struct {
	contender
	wall, cpu []time.Duration
	peak      int64 // bytes, of its largest process; 0 where the system does not tell
	tooSlow   bool  // its first run was stopped at timeForRun, so it has no figures
}

const (
	fewestRuns, mostRuns = 5, 51
	timeForCase          = 4 * time.Second
	timeForRun           = 30 * time.Second
	statusTooSlow        = 124
)

// measure runs the contenders in turn, round after round, so that a busy moment falls on all of them.
// The first round warms the caches and measures memory.
func (l *lab) measure(contenders []contender, runs int) []result {
	results := make([]result, len(contenders))
	for i, c := range contenders {
		results[i] = l.firstRun(c)
	}
	start := time.Now()
	enough := func(done int) bool {
		if runs > 0 {
			return done == runs
		}
		return done == mostRuns || done >= fewestRuns && time.Since(start) > timeForCase
	}
	for round := 1; !enough(round - 1); round++ {
		for turn := range results {
			r := &results[(turn+round)%len(results)]
			if r.tooSlow {
				continue
			}
			wall, state := l.runOnce(r.contender, round, nil)
			r.wall, r.cpu = append(r.wall, wall), append(r.cpu, state.UserTime()+state.SystemTime())
		}
	}
	return results
}

// runOnce sends output to a file, so that no reader in this process competes with the contender.
func (l *lab) runOnce(c contender, round int, launcher []string) (time.Duration, *os.ProcessState) {
	if c.before != nil {
		c.before(round)
	}
	output, err := os.Create(filepath.Join(l.dir, "output"))
	must(err)
	defer output.Close()
	cmd := c.repo.command(slices.Concat(launcher, c.args)...)
	cmd.Stdout, cmd.Stderr = output, output
	if c.input != "" {
		cmd.Stdin = strings.NewReader(c.input)
	}
	start := time.Now()
	err = cmd.Run()
	wall := time.Since(start)
	if exit := new(exec.ExitError); !errors.As(err, &exit) {
		must(err)
	}
	status := cmd.ProcessState.ExitCode()
	if launcher != nil && status == statusTooSlow {
		return wall, cmd.ProcessState
	}
	if succeeded := slices.Contains(c.status, status) || c.status == nil && status == 0; !succeeded {
		must(fmt.Errorf("%s ended with status %d:\n%.2000s", c.name, status, read(output.Name())))
	}
	if c.verify != nil {
		c.verify(round, read(output.Name()))
	}
	return wall, cmd.ProcessState
}

func read(location string) string {
	content, err := os.ReadFile(location)
	must(err)
	return string(content)
}

// launchFlag makes this program a launcher: FILE PROGRAM ARGS runs the program and writes its peak memory to the file.
// A child starts out with its parent's peak, so the parent has to be a fresh, small process.
const launchFlag = "-launch"

func launch(args []string) {
	limit, cancel := context.WithTimeout(context.Background(), timeForRun)
	cmd := exec.CommandContext(limit, args[1], args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		must(err)
	}
	must(os.WriteFile(args[0], []byte(strconv.FormatInt(peakOf(cmd.ProcessState), 10)), 0o666))
	status := cmd.ProcessState.ExitCode()
	if limit.Err() != nil {
		status = statusTooSlow
	}
	cancel()
	os.Exit(status)
}

func (l *lab) firstRun(c contender) result {
	self, err := os.Executable()
	must(err)
	report := filepath.Join(l.dir, "peak")
	_, state := l.runOnce(c, 0, []string{self, launchFlag, report})
	peak, err := strconv.ParseInt(read(report), 10, 64)
	must(err)
	return result{contender: c, peak: peak, tooSlow: state.ExitCode() == statusTooSlow}
}
