# A commit has moved the folder that AGENTS.md routes to. There is no journal.
mkdir prompts
echo '# Prompts' >prompts/README.md
printf '# Shop\n\n- Edit a prompt → `prompts/README.md`\n' >AGENTS.md
git add .
git commit -m Start
git mv prompts llm
git commit -m 'Rename prompts'
