#!/usr/bin/env bash
# Replays the files of a repository's last 200 main-line commits through the agent hook, with the journal of the commit before them.
# Each commit is one conversation that reads all its files. Prints a line for each: the tokens added, at four bytes each, and its subject.
#
#   bench/replay-agent-hook.sh REPOSITORY NEW_FOLDER [FURTHER_TRAILER_KEYS]
#
# NEW_FOLDER/answers has all that the hook said. The keys are as journal.trailer takes them.
set -eu
git clone -q --shared --no-checkout "$1" "$2/clone"
cd "$2/clone"
tip=$(git rev-parse HEAD)
git checkout -q -b replay "$tip~200"
[ -z "${3-}" ] || git config --file .ctxjournal journal.trailer "$3"
ctxjournal init >&2
ctxjournal sync --all >&2
git config --file .ctxjournal budget.maxLines 20 # so that nearly all entries are pruned
ctxjournal prune >&2
ctxjournal status | grep '^Entries' >&2

git log --first-parent -200 --reverse --format='%H %s' "$tip" | while read -r commit subject; do
	said=$(git -c core.quotePath=false diff --name-only --no-renames "$commit^" "$commit" | while read -r file; do
		printf '{"session_id":"%s","tool_input":{"file_path":"%s"}}' "$$-$commit" "$file" | ctxjournal recall --hook claude
	done | sed -n 's/^ *"additionalContext": "\(.*\)"$/\1/p' | sed 's/\\n/\n/g')
	echo "$((($(printf %s "$said" | wc -c) + 3) / 4)) $subject"
	[ -z "$said" ] || printf '== %s\n%s\n' "$subject" "$said" >>../answers
done
