# A monorepo with two packages, and a memory at the top only.
mkdir -p packages/api packages/web
echo 'module api' >packages/api/go.mod
echo '{}' >packages/web/package.json
git add .
ctxjournal init
git commit -m Start
