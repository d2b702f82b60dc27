package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockWait is how long Lock waits for another process.
const lockWait = 10 * time.Second

// Lock waits for the other ctxjournal processes that use dir, until ctx is done. The system frees the lock of a killed one.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "ctxjournal.lock"), flock.SetPermissions(0o666))
	wait, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if _, err := lock.TryLockContext(wait, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, fmt.Errorf("another ctxjournal has held %s for %s; try again when it ends", lock.Path(), lockWait)
	} else if err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}
