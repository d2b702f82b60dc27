package hooks

import (
	"bufio"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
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
	call.warnOfMessage(message, call.authorTime(), cfg)
	return nil
}

func (call Call) warnOfMessage(message string, written time.Time, cfg config.Config) {
	warnings := slices.Concat(trailer.NearMisses(message, cfg.Trailers),
		trailer.UntilWarnings(message, cfg.Trailers, eventlog.Day(written), revert.MayRevert(message)))
	for _, warning := range warnings {
		call.Say("warning: %s", warning)
	}
	if warning := secret.Warning(message); warning != "" && trailer.Mentions(message, cfg.Trailers) {
		call.Say("warning: %s", warning)
	}
}

// authorTime is that of the commit being made. Git gives it to its hooks as "@SECONDS +ZONE", except in a merge.
func (call Call) authorTime() time.Time {
	stamp, offset, _ := strings.Cut(strings.TrimPrefix(call.Env.Getenv("GIT_AUTHOR_DATE"), "@"), " ")
	seconds, stampErr := strconv.ParseInt(stamp, 10, 64)
	zone, zoneErr := time.Parse("-0700", offset)
	if stampErr != nil || zoneErr != nil {
		return call.Env.Now()
	}
	_, east := zone.Zone()
	return time.Unix(seconds, 0).In(time.FixedZone("", east))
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
		line := lines.Text()
		isComment := text.HasPrefix(line, "#", "; ") && !strings.HasPrefix(line, "##") // git's own comments have one mark, and a heading has more
		if !isComment {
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
