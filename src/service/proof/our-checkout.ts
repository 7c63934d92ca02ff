// One of the checkouts in which checks run. No member touches it, and it is kept between runs, so that dependencies and
// builds stay warm.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import * as z from "zod";
import type { Dependency } from "../../project/dependencies.ts";
import {
  copyDependency,
  copyFolder,
  deepStamp,
  dependenciesIn,
  isVirtualEnv,
  MANIFEST,
  quickStamp,
} from "../../project/dependencies.ts";
import { isInside, readJson, writeAtomically } from "../../project/files.ts";
import { type Checkout, stampOf } from "../../project/git/layout.ts";
import { checkOutMirror, type Tracked } from "../../project/git/mirror.ts";
import { entriesOf, git } from "../../project/git/run.ts";
import type { Project } from "../../project/locate.ts";
import { sha256 } from "../../project/sha256.ts";
import { type Result, type Run, runCommand } from "./command.ts";

/** What a checkout is wanted for. Without git there is no commit, and the project's folder is copied as it is. */
export type Job = Omit<Run, "folder"> & {
  project: Project;
  commit: string | null;
  /** The project's own checkouts. The first ones are the most likely to have installed what the commit needs. */
  sources: readonly Checkout[];
  /** The charter's setting. */
  prepare: string | null;
};

/** How the checkout was last prepared. It is on disk only while that is whole. */
const Preparation = z.object({
  how: z.string().nullable(),
  /** It is prepared again when this differs. */
  key: z.string(),
  /** The untracked paths that the preparation brought. */
  kept: z.array(z.string()),
  /** Of the copied dependencies and their originals. */
  contents: z.string(),
});
type Preparation = z.infer<typeof Preparation>;

/** At the top or at most two folders down, and not among tests or examples. */
const PYTHON_PACKAGE = /^(?!tests?\/|examples?\/|docs\/)(?:[^/]+\/){0,2}(?:pyproject\.toml|setup\.py)$/;

export class PreparingFailed extends Error {
  readonly output: string;

  constructor(command: string, { output }: Result) {
    super(`\`${command}\` failed`);
    this.output = output;
  }
}

export class OurCheckout {
  readonly folder: string;
  readonly #notes: string;
  #copied: readonly Dependency[] = [];
  #pythonPackages: readonly string[] = [];
  #writtenAt = 0;
  /** A second try at this commit starts without what earlier runs have built. */
  #failedOn: string | null = null;

  constructor(folder: string) {
    this.folder = folder;
    this.#notes = `${folder}.json`;
  }

  /** Whatever an earlier check or a crash has done to a warm checkout, a fresh one puts it right. */
  async prepare(job: Job): Promise<void> {
    const last = this.#last();
    try {
      if (last?.how === job.prepare && (await this.#prepare(job, last))) return;
    } catch (error) {
      if (error instanceof PreparingFailed || job.leaving.aborted) throw error;
    }
    await this.#startAfresh(job);
  }

  /** After a failure: if the copied dependencies are no longer as their originals are, copies them again and says so. */
  async refresh(job: Job): Promise<boolean> {
    this.#failedOn = job.commit;
    if (this.#copied.length === 0 || this.#last()?.contents === (await this.#contents())) return false;
    await this.#startAfresh(job);
    return true;
  }

  /** As in a member's shell with its virtual environment activated. */
  environment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const here = (...path: string[]) => join(this.folder, ...path);
    const venvs = [...readdirSync(this.folder), ...this.#copied.map(({ path }) => path)].filter((it) =>
      isVirtualEnv(here(it)),
    );
    const programs = [
      ...venvs.flatMap((venv) => [here(venv, "bin"), here(venv, "Scripts")]),
      here("node_modules", ".bin"),
    ];
    // A package that is installed as editable outside the project would be imported from the member's folder.
    const code = this.#pythonPackages.map((top) =>
      existsSync(here(top, "src")) && !existsSync(here(top, "src", "__init__.py")) ? here(top, "src") : here(top),
    );
    const joined = (...folders: (string | undefined)[]) => folders.filter(Boolean).join(delimiter);
    return {
      ...env,
      PATH: joined(...programs, env.PATH),
      VIRTUAL_ENV: venvs[0] && here(venvs[0]),
      ...(code.length > 0 && { PYTHONPATH: joined(...code, env.PYTHONPATH) }),
    };
  }

  #last(): Preparation | undefined {
    return Preparation.safeParse(readJson(this.#notes)).data;
  }

  async #startAfresh(job: Job): Promise<void> {
    rmSync(this.#notes, { force: true });
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
    await this.#prepare(job, null);
  }

  /** Returns false if what `last` left behind is in the way. */
  async #prepare(job: Job, last: Preparation | null): Promise<boolean> {
    const { prepare: how } = job;
    const installed = await installedFor(job);
    const tracked = await this.#checkOut(job, [
      ...(last?.kept ?? []),
      ...(job.commit ? [] : installed.map((it) => it.path)),
    ]);
    const paths = [...tracked.keys()];
    this.#pythonPackages = [...new Set(paths.filter((path) => PYTHON_PACKAGE.test(path)).map(dirname))];
    const isTracked = ({ path }: Dependency) => tracked.has(path) || paths.some((it) => it.startsWith(`${path}/`));
    this.#copied = how === null ? installed.filter((it) => !isTracked(it)) : [];
    const inputs = [...tracked].filter(([path]) => MANIFEST.test(path) || how?.includes(path));
    const key = sha256(JSON.stringify([inputs, this.#copied.map(quickStamp)]));
    if (last?.key === key && last.kept.every((path) => existsSync(join(this.folder, path)))) return true;
    if (how === null && last?.kept.some((path) => !this.#copied.some((it) => it.path === path))) return false;

    rmSync(this.#notes, { force: true });
    for (const dependency of this.#copied) await copyDependency(dependency, this.folder);
    const kept = how ? await this.#install(job, how, tracked, last?.kept ?? []) : this.#copied.map(({ path }) => path);
    writeAtomically(
      this.#notes,
      JSON.stringify({ how, key, kept, contents: await this.#contents() } satisfies Preparation),
    );
    return true;
  }

  async #checkOut({ project, commit, sources }: Job, keep: readonly string[]): Promise<Tracked> {
    // Python and make tell a changed file by its time, some in whole seconds.
    await pause(Math.min(Math.max(Math.ceil(this.#writtenAt / 1000) * 1000 - Date.now(), 0), 1000));
    const tracked =
      project.gitDir && commit
        ? await checkOutMirror(
            { commonDir: project.gitDir, checkouts: sources, keep },
            commit,
            this.folder,
            commit === this.#failedOn,
          )
        : await this.#copyProject(project, keep);
    this.#writtenAt = Date.now();
    return tracked;
  }

  async #copyProject({ root, stateDir }: Project, keep: readonly string[]): Promise<Tracked> {
    const isOwn = (name: string) => !keep.includes(name);
    for (const name of existsSync(this.folder) ? readdirSync(this.folder).filter(isOwn) : [])
      await rm(join(this.folder, name), { recursive: true, force: true });
    const skips = (path: string) => isInside(stateDir, path) || keep.some((name) => path === join(root, name));
    await copyFolder(root, this.folder, [[root, this.folder]], skips);
    return new Map(
      readdirSync(root)
        .filter(isOwn)
        .map((name) => [name, stampOf(join(root, name))]),
    );
  }

  /** Returns the untracked paths that this installation or an earlier one has made. */
  async #install(job: Job, command: string, tracked: Tracked, earlier: readonly string[]): Promise<string[]> {
    const untracked = async () =>
      job.commit
        ? entriesOf(await git(this.folder, "ls-files", "-z", "--others", "--directory")).map((it) =>
            it.replace(/\/$/, ""),
          )
        : readdirSync(this.folder).filter((name) => !tracked.has(name));
    const before = await untracked();
    const result = await runCommand(command, { ...job, folder: this.folder, env: this.environment(job.env) });
    if (result.fault) throw new PreparingFailed(command, result);
    return (await untracked()).filter((path) => earlier.includes(path) || !before.includes(path));
  }

  async #contents(): Promise<string> {
    const folders = this.#copied.flatMap(({ checkout, path }) => [join(checkout, path), join(this.folder, path)]);
    return (await Promise.all(folders.map(deepStamp))).join();
  }
}

/** Each dependency folder from the first checkout that has it. */
async function installedFor({ project, commit, sources, prepare }: Job): Promise<Dependency[]> {
  if (!commit) return dependenciesIn(project.root, false);
  const all = prepare === null ? await Promise.all(sources.map(({ folder }) => dependenciesIn(folder, true))) : [];
  return all.flat().filter((it, index, list) => list.findIndex(({ path }) => path === it.path) === index);
}
