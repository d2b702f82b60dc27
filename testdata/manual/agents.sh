if [ "$1" = 1 ]; then
	# Claude Code has files of every kind to load, and two that it does not.
	mkdir -p ~/.claude .claude/rules docs web
	echo 'Answer briefly.' >~/.claude/CLAUDE.md
	echo 'A forgotten rule.' >../CLAUDE.md
	printf '<!-- for maintainers -->\n@docs/style.md\n@MEMORY.md\n@gone.md\n' >CLAUDE.md
	echo 'Read MEMORY.md first.' >AGENTS.md
	echo '# Memory' >MEMORY.md
	echo 'Use tabs.' >docs/style.md
	echo '只用中文' >web/CLAUDE.md
	printf -- '---\npaths: ["**/*.go"]\n---\nWrap errors.\n' >.claude/rules/go.md
	exit
fi

# A journal in use, and one commit that was made without the hooks.
ctxjournal init
git commit -m 'Add a project memory' --trailer 'Memory-Pinned: Use uv, not pip.'
git commit --allow-empty -m Learn -m "$(seq -f 'Memory: Lesson %g, and the reason why it holds.' 32)"
git commit --allow-empty -m Correct --trailer 'Memory: A better lesson.' --trailer 'Memory-Replaces: Lesson 7,'
CTXJOURNAL=0 git commit --allow-empty -m Teammate --trailer 'Memory: From a clone without the hooks.'
