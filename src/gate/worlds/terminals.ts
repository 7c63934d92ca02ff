import { always, type Judge, type World } from "../table/rows.ts";

const TYPES = /\b(?:keystroke|key code|do script|write text|SendKeys|SendWait)\b/i;
const scripted: Judge = (_rest, _args, { words, input }) =>
  [...words, ...(input ? [input] : [])].some((word) => TYPES.test(word.value)) ? "type_in_terminal" : "pass";

const OWNER_COMMAND =
  /(?:^|[\s;&|(/])chief(?:-of-staff)?(?: -C \S{1,500})? (?:answer|tell|allow|team|charter|service|desk|init|uninstall|carry-on|pause)\b/;

/** `chief` refuses the owner's commands under a session, but these programs run them from outside it. */
const detached: Judge = (_rest, _args, { words, input }) =>
  OWNER_COMMAND.test([...words, ...(input ? [input] : [])].map((word) => word.value).join(" "))
    ? "type_in_terminal"
    : undefined;

/** Claude Code takes a launch argument or a keystroke for the owner's. */
export const terminals: World = {
  "claude claude-code": {
    rows: {
      "-p|--print": "launch_claude",
      "mcp|plugin|plugins|config list|ls|get|validate": "pass",
      "plugin|plugins marketplace list": "pass",
      "auth status": "pass",
      "doctor|help|logs": "pass",
      "agents --json": "pass",
      "mcp|plugin|plugins $": "pass",
      "mcp|plugin|plugins remove|uninstall": "remove_software",
      "mcp|plugin|plugins add*|install|update|marketplace|enable": "install_software",
      "update|upgrade|install $": "install_software",
      "auth|login|logout|setup-token": "sign_in",
      "": "launch_claude",
    },
  },
  tmux: {
    valued: "-L -S -t",
    rows: {
      "... send-keys|send|send-key|paste-buffer|pasteb|send-prefix": "type_in_terminal",
      // With a socket of its own it is not the server that the sessions run in.
      "kill-server !-L|-S": "end_sessions",
      "kill-session|kill-window|kill-pane -a !-L|-S": "end_sessions",
      "": detached,
    },
  },
  screen: { rows: { "... stuff|paste -X": "type_in_terminal", "": detached } },
  "zellij wezterm kitty kitten": {
    rows: {
      "... write|write-chars|send-text|send-key": "type_in_terminal",
      "kill-all-sessions|ka": "end_sessions",
      "": detached,
    },
  },
  "at batch systemd-run setsid gnome-terminal konsole xterm wt": always(detached),
  "xdotool ydotool": { rows: { "... type|key|keydown": "type_in_terminal" } },
  wtype: always("type_in_terminal"),
  osascript: always(scripted),
  expect: {
    rows: {
      "": (_rest, _args, { words, input }) =>
        [...words, ...(input ? [input] : [])].some((word) => /\bspawn claude\b/.test(word.value))
          ? "launch_claude"
          : "pass",
    },
  },
};
