// One kernel, from its start to its end, through Thebe. Restarting makes a new one.
import { PAGE } from "./data";
import { type Bundle, type Failure, type Output, Problem, summary } from "./messages";
import { Memory } from "./plan";
import { type Connection, connect, type Place, type Progress, UNREACHABLE } from "./servers";
import type { Session } from "./thebe";

// Code that an interrupt does not end in this time loses its kernel.
const PATIENCE_MS = 600;
const DIED = "Python stopped, perhaps for lack of memory. Run the cell again to start it afresh.";

/** Python for a module of the book's kit, which binds no name that a reader's code could see. */
export const kit = (name: string) => `__import__("bvcv_kit.${name}").${name}`;

const SET_UP_IPYTHON = `${kit("live")}.draw_as_in_the_book(get_ipython())`;

export class Kernel {
  readonly memory = new Memory();
  readonly ready: Promise<void>;
  private readonly life = new AbortController();
  private connection?: Connection;
  private session?: Session;
  private running?: Promise<unknown>;

  constructor(
    readonly place: Place,
    progress: Progress,
  ) {
    this.ready = this.whileAlive(this.start(progress));
    this.ready.catch((problem) => this.end(problem));
  }

  get hasEnded(): boolean {
    return this.life.signal.aborted;
  }

  /** Gives the error, if the code raised one. */
  async execute(code: string, show: (output: Output) => void = () => {}, isCell = false) {
    let failure: Failure | undefined;
    try {
      const request = { code, store_history: isCell, allow_stdin: false, stop_on_error: false };
      const future = (this.session as Session).kernel.requestExecute(request);
      future.onIOPub = ({ header, content }) => {
        const output = { ...content, type: header.msg_type } as Output;
        if (output.type === "error") failure = output;
        show(output);
      };
      this.running = future.done;
      await this.whileAlive(future.done);
    } catch {
      this.end(new Problem(DIED));
      throw this.life.signal.reason;
    } finally {
      this.running = undefined;
    }
    return failure;
  }

  /** The JSON form of an expression's value. */
  async evaluate<T>(expression: string, progress: Progress): Promise<T> {
    let value: Bundle | undefined;
    const failure = await this.execute(expression, (output) => {
      if ("data" in output) value = output.data;
    });
    if (!failure && value?.["application/json"]) return value["application/json"] as T;
    const cause = summary(failure) ?? "it gave no answer";
    if (await this.provideMissing(cause, progress)) return this.evaluate(expression, progress);
    throw new Problem(`The kernel could not do that (${cause}). Press Restart and try again.`);
  }

  /** Fetches the libraries with these import names. False if there was nothing to fetch. */
  async provide(modules: string[], progress: Progress): Promise<boolean> {
    const python = this.connection?.python;
    return python && modules.length ? this.whileAlive(python.load(modules, progress)) : false;
  }

  /** Fetches the library that an error says is missing. False if that could not be its cure. */
  provideMissing(error: string | undefined, progress: Progress): Promise<boolean> {
    const name = /ModuleNotFoundError: [^']*'(\w+)/.exec(error ?? "")?.[1];
    return this.provide(name ? [name] : [], progress);
  }

  /** Ends whatever the kernel is doing, and if it can, keeps the variables. */
  stop(): void {
    const running = this.running;
    const giveUp = () => this.running === running && this.end();
    if (running) {
      this.session?.kernel.interrupt().catch(giveUp);
      setTimeout(giveUp, PATIENCE_MS);
    } else giveUp();
  }

  end(reason: unknown = new Problem("The kernel was ended.")): void {
    this.life.abort(reason);
    const { session, connection } = this;
    this.session = undefined;
    if (session && connection && !connection.python) {
      // Unlike Thebe's own request, this one outlives a page that is being closed.
      const { baseUrl, token } = connection.server.settings;
      const request = { method: "DELETE", headers: { Authorization: `token ${token}` } };
      fetch(`${baseUrl}api/sessions/${session.id}`, { ...request, keepalive: true }).catch(
        () => {},
      );
    }
    session?.dispose();
    connection?.server.dispose();
  }

  private async start(progress: Progress): Promise<void> {
    try {
      this.connection = await connect(this.place, progress, this.life.signal);
      const { server, renderers, python } = this.connection;
      python?.crashed.then((problem) => this.end(problem ?? new Problem(DIED)));
      // The path sets the kernel's folder. It is unique, or two tabs would share one kernel.
      const path = `${PAGE}-${Math.random().toString(36).slice(2)}.ipynb`;
      this.session = await server.startNewSession(renderers, { path, kernelName: "python3" });
      if (python) await python.ready;
      else await this.setUpJupyter(this.session);
    } catch (error) {
      throw error instanceof Problem ? error : new Problem(UNREACHABLE[this.place]);
    } finally {
      if (this.hasEnded) this.end();
    }
  }

  private async setUpJupyter(session: Session): Promise<void> {
    // The server replaces a kernel that dies. We start our own, so Thebe need not reconnect.
    session.kernel.reconnect = async () => this.end(new Problem(DIED));
    session.kernel.connectionStatusChanged.connect((_, status) => {
      if (status !== "connected") this.end(new Problem(UNREACHABLE[this.place]));
    });
    const failure = await this.execute(SET_UP_IPYTHON);
    if (failure) throw new Problem(`This kernel cannot run the book: ${failure.evalue}.`);
  }

  private whileAlive<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.life;
    return new Promise((resolve, reject) => {
      const abandon = () => reject(signal.reason);
      if (signal.aborted) abandon();
      signal.addEventListener("abort", abandon);
      work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abandon));
    });
  }
}
