import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, type Program } from "../project/programs.ts";
import { system } from "../project/system/index.ts";
import { shellWord } from "../writing/render/catalogue.ts";
import type { Stage } from "./stage.ts";

/** The `claude` that a clone has for its tests. `build` is the clone's dist/. */
export function claudeOfClone(build: string): Program | null {
  const folder = join(build, "..", "node_modules", "@anthropic-ai");
  const builds = existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith("claude-code-")) : [];
  return builds.map((name) => findProgram("claude", join(folder, name))).find(Boolean) ?? null;
}

/** A script that runs `chief` against the stage, from anywhere. */
export function writeCommand({ root, project, env, command }: Stage): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const words = [...command, "-C", project];
  const isWindows = !system.isPosix;
  const path = join(root, isWindows ? "chief.cmd" : "chief");
  const lines = isWindows
    ? ["@echo off", "setlocal", ...variables.map((it) => `set "${it}"`), `${words.map((it) => `"${it}"`).join(" ")} %*`]
    : ["#!/bin/sh", `exec env -i ${[...variables, ...words].map(shellWord).join(" ")} "$@"`];
  writeFileSync(path, `${lines.join(isWindows ? "\r\n" : "\n")}\n`, { mode: 0o700 });
  return path;
}
