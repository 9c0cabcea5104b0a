// The page's cells as one program: running any of them gives what a run from the top would.
import type { Cell } from "./cell";
import { DATA } from "./data";
import type { Job } from "./jobs";
import { kit } from "./kernel";
import { type Failure, LibraryProblem, summary } from "./messages";
import { Outputs } from "./outputs";
import { Edition, type Needs } from "./plan";

const NOT_RUN_ABOVE = "A cell above has an edit that you have not run, so it was not used here.";
const CHANGED = "This output comes from your changes. The numbers in the text are the original's.";

/** "again" if the code lacked a library that has now been fetched. */
type Attempt = { failure?: Failure; traceback?: string } | "again";

export class Story {
  /** By place in the program. Hidden cells have none. */
  private readonly cells: (Cell | undefined)[];
  private readonly book: Edition;
  private latest: Edition;

  constructor(cells: Cell[]) {
    this.cells = DATA.cells.map(({ key }) => cells.find((cell) => cell.key === key));
    this.book = this.latest = new Edition(this.acceptedSources(), DATA.cells);
  }

  /** Runs the job's cell, and gives the words to announce. */
  async run(job: Job): Promise<string> {
    const target = this.cells.indexOf(job.cell);
    for (;;) {
      const attempt = await (target < 0 ? this.runAlone(job) : this.runWithNeeds(target, job));
      if (attempt === "again") continue;
      return attempt.failure ? `Failed with ${attempt.failure.ename}` : "Finished";
    }
  }

  /** Marks the cells whose output was made from text that has since been replaced. */
  markOutdated(): void {
    const now = new Edition(this.acceptedSources(), this.latest.cells);
    const isOriginal = now.sources.every((source, n) => source === this.book.sources[n]);
    for (const [index, cell] of this.cells.entries()) {
      if (cell?.state !== "ran" && cell?.state !== "outdated") continue;
      const isCurrent = cell.shownVersion === (isOriginal ? this.book : now).versions[index];
      cell.setState(isCurrent ? "ran" : "outdated");
    }
  }

  private async runAlone(job: Job): Promise<Attempt> {
    job.kernel.memory.distrust();
    job.progress("Running…");
    return this.execute(job.cell.accepted, job.cell, false, job);
  }

  private async runWithNeeds(target: number, job: Job): Promise<Attempt> {
    const { kernel, cell } = job;
    const edition = await this.edition(job);
    const steps = kernel.memory.plan(edition, target);
    const unedited = steps.filter((step) => edition.sources[step] === this.book.sources[step]);
    const libraries = new Set(unedited.flatMap((step) => DATA.cells[step]?.libraries ?? []));
    await kernel.provide([...libraries], job.progress);

    for (const [done, step] of steps.entries()) {
      const earlier = `Running earlier cells (${done + 1} of ${steps.length - 1})…`;
      job.progress(step === target ? "Running…" : earlier);
      const attempt = await this.runStep(edition, step, job);
      if (attempt === "again") return attempt;
      if (attempt.failure && step !== target) {
        cell.setState("failed");
        cell.note("This cell needs an earlier one, which failed:", "live-problem");
        cell.showError(attempt.traceback?.replaceAll("This cell,", "That cell,") ?? "");
      }
      if (attempt.failure) return attempt;
    }
    const above = edition.upstream(target).map((index) => this.cells[index]);
    if (above.some((other) => other && other.text !== other.accepted)) cell.note(NOT_RUN_ABOVE);
    return {};
  }

  private async runStep(edition: Edition, step: number, job: Job): Promise<Attempt> {
    const { kernel } = job;
    if (kernel.memory.takeShadows(edition.cell(step))) {
      const needed = JSON.stringify(Object.keys(edition.cell(step).needs));
      await kernel.execute(`${kit("live")}.uncover_builtins(keep=${needed})`);
    }
    const cell = this.cells[step];
    const isChanged = edition.versions[step] !== this.book.versions[step];
    kernel.memory.record(edition, step, false);
    // A cell that waits for its own turn is left as it is until then.
    const shownIn = cell?.state === "waiting" && job.cell !== cell ? undefined : cell;
    const attempt = await this.execute(edition.sources[step] as string, shownIn, isChanged, job);
    if (attempt === "again") return attempt;
    kernel.memory.record(edition, step, !attempt.failure);
    if (shownIn) shownIn.shownVersion = edition.versions[step];
    if (isChanged && !attempt.failure && cell === job.cell) cell.note(CHANGED);
    return attempt;
  }

  private async execute(
    source: string,
    cell: Cell | undefined,
    isChanged: boolean,
    job: Job,
  ): Promise<Attempt> {
    job.stopped.throwIfAborted();
    const { outputs, finish } = cell?.beginOutput(isChanged) ?? { outputs: Outputs.unseen() };
    cell?.clearNotes();
    cell?.setState("running");
    let failure: Failure | undefined;
    try {
      failure = await job.kernel.execute(source, (output) => outputs.show(output), true);
      job.stopped.throwIfAborted();
      // The build could not know what an edited cell would import.
      const isCured = await job.kernel.provideMissing(summary(failure), job.progress);
      finish?.();
      if (isCured) return "again";
    } catch (error) {
      finish?.();
      if (error instanceof LibraryProblem) cell?.showBuilt();
      cell?.setState("stopped");
      throw error;
    }
    const explanation = failure && outputs.explain(failure);
    cell?.setState(failure ? "failed" : "ran");
    if (explanation) cell?.showError(explanation.text, explanation.line);
    return { failure, traceback: explanation?.text };
  }

  /** The build analysed the book's text. The kernel does the same for the reader's. */
  private async edition(job: Job): Promise<Edition> {
    const sources = this.acceptedSources();
    const matches = (edition: Edition) => edition.sources.every((text, n) => text === sources[n]);
    const known = [this.book, this.latest].find(matches);
    const request = JSON.stringify(JSON.stringify({ sources, habits: DATA.habits }));
    const analyse = () =>
      job.kernel.evaluate<{ data: Needs[] }>(`${kit("live")}.analyse(${request})`, job.progress);
    this.latest = known ?? new Edition(sources, (await analyse()).data);
    return this.latest;
  }

  private acceptedSources(): string[] {
    return DATA.cells.map(({ source }, index) => this.cells[index]?.accepted ?? source ?? "");
  }
}
