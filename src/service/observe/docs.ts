import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../project/files.ts";
import { type Checkout, checkoutAround, isSwitching, stampOf } from "../../project/git/layout.ts";
import type { Project } from "../../project/locate.ts";
import { isAnotherBranchsCharter } from "../../project/our-files.ts";
import { type CharterReading, charterFileSeen, editsIn } from "../../team/authority/amendments.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { same } from "../../team/core/text.ts";
import { rewritePage } from "../../team/owner/page.ts";
import { readCharter } from "../../writing/charter/read.ts";
import type { Engine } from "../runtime/engine.ts";
import type { Log } from "../runtime/log.ts";

/** Notices edits of the charter's file, and a status page that git has removed or replaced. */
export class DocsObserver {
  readonly charterPath: string;
  readonly #project: Project;
  readonly #checkout: Checkout | null;
  readonly #engine: Engine;
  readonly #log: Log;
  #charterStamp: string | null = null;
  #page = { head: "", wasThere: false };

  constructor(project: Project, engine: Engine, log: Log) {
    this.charterPath = join(project.root, CHARTER_FILE);
    this.#project = project;
    this.#checkout = checkoutAround(project.root);
    this.#engine = engine;
    this.#log = log;
  }

  look(): void {
    const { charter, charterDue } = this.#engine.team.values;
    // Halfway through a switch, the files are those of one branch and HEAD is that of another.
    if (!charter || (this.#checkout && isSwitching(this.#checkout))) return;
    const head = this.#checkout ? stampOf(join(this.#checkout.gitDir, "HEAD")) : "";
    if (charterDue?.inFile !== null) this.#lookAtCharter(head + stampOf(this.charterPath));
    this.#lookAtPage({ head, wasThere: existsSync(join(this.#project.root, charter.settings.pageFile)) });
  }

  /** So that it is missed even if git removes it before the next look. */
  pageWritten(): void {
    this.#page.wasThere = true;
  }

  #lookAtPage(page: { head: string; wasThere: boolean }): void {
    if (same(page, this.#page) || !this.#isProjectWhole()) return;
    this.#engine.run(rewritePage, null);
    this.#page = page;
  }

  /** Otherwise someone may be deleting it, and a page that came back would make that fail. */
  #isProjectWhole(): boolean {
    return existsSync(this.charterPath) && (!this.#checkout || existsSync(join(this.#checkout.gitDir, "HEAD")));
  }

  #lookAtCharter(stamp: string): void {
    if (stamp === this.#charterStamp) return;
    const { team } = this.#engine;
    const reading = this.#readCharterFile();
    const differs = reading !== null && (!reading.ok || editsIn(team, reading.charter).length > 0);
    const isNoEdit = differs && isAnotherBranchsCharter(this.#project, team.charter.settings);
    this.#engine.run(charterFileSeen, isNoEdit ? null : reading);
    // Only now, or an edit that could not be stored would never be looked at again.
    this.#charterStamp = stamp;
  }

  /** One that cannot be read changes nothing, like one that is missing. */
  #readCharterFile(): CharterReading | null {
    try {
      const isFile = existsSync(this.charterPath) && statSync(this.charterPath).isFile();
      const text = isFile ? readText(this.charterPath) : null;
      return text === null ? null : readCharter(text, this.#engine.team.charter);
    } catch (error) {
      this.#log("The charter could not be read", error);
      return null;
    }
  }
}
