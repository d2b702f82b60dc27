# For the first example, another tool has deleted a hook, and a new CLAUDE.md hides AGENTS.md.
ctxjournal init
git commit -m 'Add a project memory'
if [ "$1" = 1 ]; then
	rm .git/hooks/post-commit
	echo '# Shop' >CLAUDE.md
fi
