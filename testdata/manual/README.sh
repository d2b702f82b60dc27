# AGENTS.md routes to prompts/README.md, and checkout.ts has an uncommitted change.
mkdir prompts
echo '# Prompts' >prompts/README.md
echo 'user?.id' >checkout.ts
printf '# Shop\n\n- Edit a prompt → `prompts/README.md`\n' >AGENTS.md
git add .
ctxjournal init
git commit -m Start
echo 'user.id' >checkout.ts
