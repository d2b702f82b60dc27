#compdef ctxjournal
_ctxjournal() {
	local -a candidates
	candidates=(${(f)"$(ctxjournal complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (($#candidates)); then
		candidates=("${(@)candidates/$'\t'/:}")
		_describe ctxjournal candidates
	else
		_files
	fi
}
# This file is either autoloaded from $fpath or sourced.
if [[ $funcstack[1] == _ctxjournal ]]; then
	_ctxjournal "$@"
else
	compdef _ctxjournal ctxjournal
fi
