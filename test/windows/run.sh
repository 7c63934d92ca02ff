#!/usr/bin/env bash
# `npm run test:windows`: runs story.ts with Windows Node and the Windows Claude Code, under Wine.
# It needs root on x86-64 Linux, with debootstrap and micromamba. What it downloads is kept in $CHIEF_WINE_FOLDER.
set -euo pipefail
cd "$(dirname "$0")/../.."

fail() { echo "$1" >&2 && exit 1; }
((EUID == 0)) || fail "Run this as root: it enters a Debian of its own, since Claude Code needs Wine 10."
for program in debootstrap micromamba unshare git; do
  command -v "$program" >/dev/null || fail "Install $program first."
done

folder=${CHIEF_WINE_FOLDER:-/var/tmp/chief-wine}
root=$folder/root
version=$(node -p 'require("./package.json").devDependencies["@anthropic-ai/claude-code"]')
claude=/opt/claude-$version

mkdir -p "$folder"
if [[ ! -x $root/usr/lib/wine/wine64 || -d $root/debootstrap ]]; then
  echo "Installing Wine into $root, once. That takes some minutes." >&2
  debootstrap --variant=minbase --include=wine,wine64 trixie "$root" >"$folder/debootstrap.log"
fi
[[ -e $root/opt/node/node.exe ]] ||
  micromamba create --yes --quiet --prefix "$root/opt/node" --platform win-64 --override-channels --channel conda-forge nodejs=22
if [[ ! -e $root$claude/claude.exe ]]; then
  mkdir -p "$root$claude"
  packed=$(npm pack --silent --pack-destination "$folder" "@anthropic-ai/claude-code-win32-x64@$version")
  tar -x --strip-components=1 -f "$folder/$packed" -C "$root$claude"
fi

# Each run has its own Windows, and its own copy of what is tested: this package, and the last release to upgrade from.
work=$(mktemp -d "$root/tmp/run-XXXXXX")
trap 'rm -rf "$work"' EXIT
mv "$work/$(npm pack --silent --pack-destination "$work")" "$work/packed.tgz"
mkdir "$work/release" "$work/node_modules"
git archive "$(grep -oP 'LAST_RELEASE = "\K\w+' test/support/release.ts)" | tar -x -C "$work/release"
ln -s "$PWD/node_modules" "$work/release/node_modules"
(cd "$work/release" && node scripts/bundle.mjs)
cp -r node_modules/koffi "$work/node_modules/"
npx esbuild test/windows/story.ts --bundle --platform=node --external:koffi --outfile="$work/story.cjs" \
  --log-level=error

# Wine wants files for the first process's input and output. All that it starts ends with the namespace.
: >"$work/output"
unshare --mount --pid --fork --kill-child bash -c '
  mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev"
  chroot "$1" env -i PATH=/usr/bin LANG=C.UTF-8 HOME="$2" XDG_RUNTIME_DIR="$2" WINEPREFIX="$2/windows" WINEDEBUG=-all \
    WINEDLLOVERRIDES="mscoree=;mshtml=" /usr/lib/wine/wine64 /opt/node/node.exe "$2/story.cjs" "Z:$3/claude.exe"
' - "$root" "${work#"$root"}" "$claude" </dev/null >"$work/output" 2>&1 &
story=$!
tail --follow --lines=+1 --pid="$story" "$work/output"
wait "$story"
