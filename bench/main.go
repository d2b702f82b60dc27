// Command bench times ctxjournal on generated repositories, beside bare git and whichever peers are on PATH.
//
//	go run ./bench [-run REGEXP] [-size NAMES] [-runs N] [-keep]
//
// To add cases, write a cases_TOPIC.go and list it in topics.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

func topics() [][]benchmark {
	return [][]benchmark{
		commitCases(),
		hookCases(),
		agentHookCases(),
		installCases(),
		journalCases(),
		memoryCases(),
		checkCases(),
		contextCases(),
		actionCases(),
	}
}

// benchmark is one job, done by several contenders. The first is the baseline for the ratios.
type benchmark struct {
	name       string
	sizes      []size
	contenders func(l *lab, s size) []contender
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		launch(os.Args[2:])
		return
	}
	selected := flag.String("run", "", "run only the cases whose names match this regular expression")
	sizes := flag.String("size", "", "run only at these sizes, separated by commas: short, long, usual, large")
	runs := flag.Int("runs", 0, "timed runs of each contender (default: 5 to 51, as fit in a few seconds)")
	keep := flag.Bool("keep", false, "keep the repositories, to profile in them")
	flag.Parse()
	if err := run(*selected, *sizes, *runs, *keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(selected, sizes string, runs int, keep bool) error {
	names, err := regexp.Compile(selected)
	if err != nil {
		return err
	}
	var l *lab
	if err := attempt(func() { l = newLab() }); err != nil {
		return err
	}
	defer l.close(keep)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		l.close(keep)
		os.Exit(1)
	}()
	printHeader(l)
	ran, failed := 0, 0
	for _, b := range slices.Concat(topics()...) {
		for _, s := range b.sizes {
			if !names.MatchString(b.name) || sizes != "" && !slices.Contains(strings.Split(sizes, ","), s.name) {
				continue
			}
			ran++
			if err := attempt(func() { printResults(b.name, s, l.measure(b.contenders(l, s), runs)) }); err != nil {
				failed++
				fmt.Fprintf(os.Stderr, "bench: %s at size %s: %v\n", b.name, s.name, err)
			}
			if !keep {
				l.dropClones()
			}
		}
	}
	if ran == 0 || failed > 0 {
		return fmt.Errorf("%d cases matched, %d failed", ran, failed)
	}
	return nil
}

// failure ends one case. Cases are scripts, and read best without an error check on every line.
type failure struct{ error }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func attempt(work func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			err = caught.error
		default:
			panic(caught)
		}
	}()
	work()
	return nil
}
