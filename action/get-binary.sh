#!/usr/bin/env bash
# Sets the step's `path` output to a ctxjournal program: the one given, else the release that matches
# the Action's own ref, else one built from the Action's source.
set -euo pipefail

fail() {
	echo "::error title=ctxjournal::$1"
	exit 1
}

use() {
	echo "path=$1" >>"$GITHUB_OUTPUT"
	exit 0
}

# Prints the version of the release whose tag is at the commit that the ref names.
release_at_ref() {
	GIT_TERMINAL_PROMPT=0 git -C "$work" ls-remote --tags "$home" | awk -v ref="$ref" '
		{ sub(/^refs\/tags\//, "", $2); sub(/\^\{\}$/, "", $2); commit[$2] = $1 }
		END {
			wanted = (ref in commit) ? commit[ref] : ref
			for (tag in commit) if (commit[tag] == wanted && tag ~ /^v[0-9]+\.[0-9]+\.[0-9]+$/) { print substr(tag, 2); exit }
		}'
}

# Prints the version to download, if any. A commit id pins the source and not a release's files, so it is built where there is Go.
version_of_ref() {
	if [[ $ref =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]; then
		echo "${ref#v}"
	elif [[ $ref =~ ^v[0-9]+(\.[0-9]+)?$ || ($ref =~ ^[0-9a-f]{40}$ && ! -x $go) ]]; then
		release_at_ref
	fi
}

# Fetches a file of a release. An Enterprise server may answer with its sign-in page, which no such file resembles.
download() {
	curl --fail --silent --show-error --location --retry 3 --max-time 120 --output "$work/$2" "$home/releases/download/v$1/$2" || return
	if [[ $(head -c 512 "$work/$2" | LC_ALL=C tr -d '[:space:]\000') == '<'* ]]; then
		echo "The server answered with a web page in place of $2."
		return 1
	fi
}

sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }

if [[ -n ${INPUT_BINARY:-} ]]; then
	given=$(command -v -- "$INPUT_BINARY") || fail "The binary input names no program; give its path, or its name on PATH."
	use "$given"
fi

work=$(mktemp -d "${RUNNER_TEMP//\\//}/ctxjournal.XXXXXX")
repository=${ACTION_REPOSITORY:-} ref=${ACTION_REF:-}
# Inside another composite action those two name the outer one, but the runner's folder for this one names it.
if [[ ${GITHUB_ACTION_PATH//\\//} =~ /_actions/([^/]+/[^/]+)/(.*[^/])/*$ ]]; then
	repository=${BASH_REMATCH[1]} ref=${BASH_REMATCH[2]}
fi
home=${GITHUB_SERVER_URL:-}/$repository
go=$(command -v go) || for go in "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go; do :; done
program=ctxjournal format=tar.gz system='' processor=''
case $RUNNER_OS in
Linux) system=linux ;;
macOS) system=darwin ;;
Windows) system=windows program=ctxjournal.exe format=zip ;;
esac
case $RUNNER_ARCH in
X64) processor=amd64 ;;
ARM64) processor=arm64 ;;
esac

if [[ -n $repository && -n $system && -n $processor ]] && version=$(version_of_ref) && [[ -n $version ]]; then
	asset=ctxjournal_${version}_${system}_$processor.$format
	if download "$version" checksums.txt && download "$version" "$asset"; then
		listed=$(awk -v asset="$asset" '$2 == asset { print $1 }' "$work/checksums.txt")
		actual=$(sha256 <"$work/$asset")
		[[ $listed == "${actual%% *}" ]] || fail "$asset does not match the release's checksums.txt, so it was not run."
		if [[ $format == zip ]]; then
			(cd "$work" && unzip -q "$asset" "$program")
		else
			tar -xzf "$work/$asset" -C "$work" "$program"
		fi
		use "$work/$program"
	fi
	echo "Release v$version could not be downloaded; building from source."
fi

[[ -x $go ]] || fail "No release was found for this ref, and the runner has no Go to build with. Use a version tag, run actions/setup-go first, or give the input binary."
# The job's own Go settings are for the job's project.
cd "$GITHUB_ACTION_PATH"
env -u GOOS -u GOARCH -u GOFLAGS -u GOROOT GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0 "$go" build -trimpath -buildvcs=false -o "$work/$program" ./cmd/ctxjournal
use "$work/$program"
