# The page has one entry for each reason to leave.
on() { export GIT_AUTHOR_DATE="$1T12:00:00Z" GIT_COMMITTER_DATE="$1T12:00:00Z"; }
on 2026-04-01
ctxjournal init
{ printf '\n## 2025-12-01: Setup\n\n'; seq -f 'Step %g.' 10; } >>MEMORY.md
ctxjournal prune --max-lines 10
git add .
git commit -m 'Add a project memory' -m 'Memory-Pinned: Use uv, not pip.'
mkdir -p src/auth legacy
echo 'package auth' >src/auth/token.go
git add .
git commit -m 'Rotate tokens' -m 'Memory: Clock skew breaks refresh-token rotation.'
on 2026-04-02
git commit --allow-empty -m Learn -m 'Memory: Prices are whole cents.'
on 2026-04-03
echo 'package legacy' >legacy/cache.go
git add .
git commit -m 'Add a cache' -m 'Memory: Never warm the legacy cache at boot.'
on 2026-04-04
echo 'retry' >retry.go
git add .
git commit -m 'Retry expired tokens'
git revert --no-edit HEAD
on 2026-04-05
git rm -r legacy
git commit -m 'Drop the cache' -m 'Memory: The cache went because it hid stale prices.'
on 2026-04-06
git commit --allow-empty -m Learn -m 'Memory: Migrations take an advisory lock.'
