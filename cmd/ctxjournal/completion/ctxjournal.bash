# Bash completion for ctxjournal.
_ctxjournal() {
	local word words=("${COMP_WORDS[@]:1:COMP_CWORD}")
	[ "${COMP_WORDS[COMP_CWORD]}" != = ] || words+=("")
	COMPREPLY=()
	while IFS=$'\t' read -r word _; do
		COMPREPLY+=("$word")
	done < <(ctxjournal complete -- "${words[@]}" 2>/dev/null)
}
complete -o default -F _ctxjournal ctxjournal
