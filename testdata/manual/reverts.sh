# The last commit caches sessions. For the second example, it has been reverted.
echo 'package shop' >sessions.go
git add .
ctxjournal init
git commit -m Start
echo 'var sessions = redis.NewCache("sessions")' >>sessions.go
git commit -am 'Cache sessions'
if [ "$1" = 2 ]; then
	git revert --no-commit HEAD
	git commit -m 'Revert "Cache sessions"' -m 'Failover logged everyone out.'
fi
