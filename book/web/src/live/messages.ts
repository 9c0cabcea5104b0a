// The part of Jupyter's messaging protocol that carries a cell's output.

export type Bundle = Record<string, unknown>;

export interface Failure {
  ename: string;
  evalue: string;
  traceback: string[];
}

export type Output =
  | { type: "execute_input"; execution_count: number }
  | { type: "stream"; name: string; text: string }
  | { type: "display_data" | "execute_result"; data: Bundle }
  | { type: "clear_output" }
  | ({ type: "error" } & Failure);

export interface Message {
  header: { msg_type: string; msg_id: string; session: string };
  channel: string;
  content: Record<string, unknown>;
}

export const summary = (failure?: Failure) => failure && `${failure.ename}: ${failure.evalue}`;

/** Something that kept code from running, in words for the reader. */
export class Problem extends Error {}

/** A problem after which the kernel is still good. */
export class LibraryProblem extends Problem {}
