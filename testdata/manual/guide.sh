# A small shop, as it is before each day of the guide.
mkdir prompts src
echo '# Prompts' >prompts/README.md
for name in db pay shim; do echo "export const $name = 1" >src/$name.ts; done
printf '# Shop\n\n- Edit a prompt → `prompts/README.md`\n' >AGENTS.md
git add .
git commit -m Start

cache_sessions() {
	cat >src/sessions.ts <<'CODE'
import { createClient } from "redis"
const redis = createClient({ url: process.env.REDIS_URL })
export const loadSession = (id: string) => redis.get("session:" + id)
export const saveSession = (id: string, data: string) => redis.set("session:" + id, data)
CODE
	git add .
	git commit -m 'Cache sessions in Redis'
}

if [ "$1" = 1 ]; then
	git mv prompts llm
	git commit -m 'Rename prompts'
	echo 'export const retries = 9' >>src/pay.ts
	git commit -am 'Retry payments'
	git revert --no-commit HEAD
	git commit -m 'Revert "Retry payments"' -m 'Customers were charged twice.'
fi
ctxjournal init
git commit -m 'Add a project memory'

case $1 in
2)
	echo 'export const pool = 20' >>src/db.ts
	;;
3)
	cache_sessions
	;;
4)
	git commit --allow-empty -m 'Pool connections' --trailer 'Memory: Keep the pool at 20 connections: the database refuses more.'
	echo 'export const port = 6432' >>src/db.ts
	;;
5)
	git commit --allow-empty -m 'Note the order' --trailer 'Memory: Load src/shim.ts before anything else.'
	git rm src/shim.ts
	git commit -m 'Drop the shim'
	;;
esac
