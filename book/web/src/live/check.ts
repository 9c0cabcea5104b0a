// Marking an exercise in the kernel.
import * as store from "../progress/store";
import type { Job } from "./jobs";
import { kit } from "./kernel";

interface Verdict {
  passed: boolean;
  message: string;
}

/** Marks `answer`, shows the verdict by the job's cell, and gives the words to announce. */
export async function mark(answer: string, job: Job): Promise<string> {
  const { cell } = job;
  const script = cell.element.closest(".exercise")?.querySelector(".exercise-checks");
  const { checks, solution } = JSON.parse(script?.textContent ?? "");
  // A string in JSON is also one in Python.
  const call = [answer, checks, solution].map((text) => JSON.stringify(text)).join(", ");
  cell.setState("running");
  job.progress("Checking…");
  const marking = `${kit("marking")}.mark(${call})`;
  const { passed, message } = await job.kernel.evaluate<Verdict>(marking, job.progress);
  job.stopped.throwIfAborted();
  if (await job.kernel.provideMissing(message, job.progress)) return mark(answer, job);
  const verdict = `${passed ? "Correct" : "Not yet"}. ${message}`;
  cell.setState("checked");
  cell.note(verdict, `live-verdict ${passed ? "live-right" : "live-wrong"}`);
  cell.blame(Number(/^Line (\d+)/.exec(message)?.[1]));
  // Trying another way after a pass does not take the pass away.
  if (passed || !store.get("exercise", cell.key)) store.set("exercise", cell.key, { passed });
  return verdict;
}
