if [ "$1" = 2 ]; then
	# AGENTS.md names a built file, and tells of one that a commit has deleted.
	mkdir src
	echo 'export const total = 1' >src/cart.ts
	echo dist/ >.gitignore
	printf 'The bundle is `dist/app.js`.\n\nThe leak was in `src/cart.ts`.\n' >AGENTS.md
	git add .
	git commit -m Start
	git rm src/cart.ts
	git commit -m 'Drop the cart'
	exit
fi

# A commit has moved the folder that AGENTS.md routes to. There is no journal.
mkdir prompts
echo '# Prompts' >prompts/README.md
printf '# Shop\n\n- Edit a prompt → `prompts/README.md`\n' >AGENTS.md
git add .
git commit -m Start
git mv prompts llm
git commit -m 'Rename prompts'
