package hooks

import (
	"bufio"
	"errors"
	"os"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
)

// commitMsg warns of trailers that will not do what their author meant, and of credentials.
func (call Call) commitMsg() error {
	message, err := readMessage(call.locate(call.arg()))
	if err != nil {
		return err
	}
	cfg, err := config.Load(files.Tree(call.Dir))
	if err != nil {
		return nil //nolint:nilerr // post-commit names the bad setting, and once is enough
	}
	for _, warning := range trailer.NearMisses(message, cfg.Trailers) {
		call.Say("warning: %s", warning)
	}
	if warning := secret.Warning(message); warning != "" && trailer.Mentions(message, cfg.Trailers) {
		call.Say("warning: %s", warning)
	}
	bodies, err := trailer.Parse(message, cfg.Trailers)
	if err != nil || !slices.ContainsFunc(bodies, replacesSomething) {
		return nil //nolint:nilerr // post-commit says why a message is refused
	}
	return call.inRepository(func(s *session) error { return s.warnOfMismatches(bodies) })
}

func replacesSomething(body trailer.Body) bool {
	return slices.ContainsFunc(body.Trailers, func(t trailer.Trailer) bool { return t.Kind == trailer.Replaces })
}

// readMessage drops what git is about to drop from an edited message. Of one that is over the limit, it returns nothing.
func readMessage(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var kept strings.Builder
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, trailer.MaxBytes)
	for lines.Scan() && !strings.Contains(lines.Text(), " ------------------------ >8 ------------------------") {
		if line := lines.Text(); !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "; ") {
			kept.WriteString(line + "\n")
		}
		if kept.Len() > trailer.MaxBytes {
			return "", nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return "", nil
	}
	return kept.String(), lines.Err()
}

func (s *session) warnOfMismatches(bodies []trailer.Body) error {
	j, err := journal.Open(s.repo.WorkTree(), s.cfg)
	if err == nil && !j.Exists { // a sparse checkout, perhaps
		j, err = journal.Open(s.repo.At("HEAD"), s.cfg)
	}
	if err != nil {
		return err
	}
	warnings, err := j.Mismatches(bodies)
	for _, warning := range warnings {
		s.Say("warning: %s", warning)
	}
	return err
}
