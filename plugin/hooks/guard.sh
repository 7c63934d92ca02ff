# shellcheck shell=sh
# Backs up the link's own hook, which fails open when the link is dead. It is sourced by the shell that Claude Code
# has started anyway and uses only built-ins, so while the link lives it starts no process.
. "$CLAUDE_PLUGIN_ROOT/hooks/paths.sh"

if read -r link 2>/dev/null <"$links/$CLAUDE_PID" && kill -0 "$link" 2>/dev/null; then
  # The pid may have gone to another program since.
  read -r title 2>/dev/null <"/proc/$link/comm" || title=chief-link
  [ "$title" = chief-link ] && exit 0
fi
exec "$node" "$guard"
