package hooks

import (
	"bufio"
	"errors"
	"os"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/trailer"
)

// commitMsg warns of trailers that will not do what their author meant, and of credentials.
func (call Call) commitMsg() error {
	message, err := readMessage(call.locate(call.arg()))
	if err != nil {
		return err
	}
	cfg, err := config.Load(files.Tree(call.Env.Dir))
	if err != nil {
		return nil //nolint:nilerr // post-commit names the bad setting, and once is enough
	}
	for _, warning := range trailer.NearMisses(message, cfg.Trailers) {
		call.Say("warning: %s", warning)
	}
	if warning := secret.Warning(message); warning != "" && trailer.Mentions(message, cfg.Trailers) {
		call.Say("warning: %s", warning)
	}
	return nil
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
