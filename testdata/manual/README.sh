# AGENTS.md routes to prompts/README.md, and checkout.ts has an uncommitted change.
mkdir prompts
echo '# Prompts' >prompts/README.md
echo 'user?.id' >checkout.ts
printf '# Shop\n\n- Edit a prompt → `prompts/README.md`\n' >AGENTS.md
git add .
ctxjournal init
git commit -m Start
echo 'user.id' >checkout.ts
# The later examples come after the first one's commit.
[ "$1" = 1 ] || git commit -am 'Fix checkout' --trailer 'Memory: Stripe retries webhooks, so handlers must be idempotent.'
