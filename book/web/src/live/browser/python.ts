// The page's side of the Python worker.
import { ROOT } from "../../progress/store";
import { DATA, PAGE } from "../data";
import { LibraryProblem, Problem } from "../messages";
import { LIVE, OFFLINE } from "../thebe";
import type { Answer, Request } from "./protocol";

type Listener = (answer: Answer) => void;

export class BrowserPython {
  readonly ready: Promise<unknown>;
  /** Settles if Python cannot go on, with the reason if it is known. */
  readonly crashed: Promise<Problem | undefined>;
  private crash: (problem?: Problem) => void = () => {};
  private readonly worker: Worker;
  private permit = "";

  constructor(runtime: URL, ended: AbortSignal) {
    // The page's own script carries the edition in its address.
    const main = document.querySelector<HTMLScriptElement>('script[src*="bvcv/main.js"]');
    const address = new URL("_static/bvcv/worker.entry.js", ROOT);
    address.search = main ? new URL(main.src).search : "";
    this.worker = new Worker(address, { type: "module" });
    ended.addEventListener("abort", () => this.worker.terminate());
    this.crashed = new Promise((resolve) => {
      this.crash = resolve;
    });
    const starting = this.ask({
      do: "start",
      runtime: runtime.href,
      book: new URL("book.zip", LIVE).href,
      distribution: DATA.distribution,
      folder: PAGE.replace(/[^/]*$/, ""),
    });
    this.ready = new Promise((resolve) => {
      starting.then(resolve, ({ message }: Error) => {
        const cause = message.split("\n").at(-1);
        this.crash(new Problem(`Python could not start in this browser (${cause}). ${OFFLINE}`));
      });
    });
  }

  async execute(code: string, show: (type: string, content: object) => void): Promise<boolean> {
    this.permit = URL.createObjectURL(new Blob());
    try {
      return await this.ask({ do: "execute", code, permit: this.permit }, (answer) => {
        if (answer.is === "output") show(answer.type, JSON.parse(answer.content));
      });
    } catch {
      this.crash();
      return false;
    } finally {
      this.interrupt();
    }
  }

  interrupt(): void {
    URL.revokeObjectURL(this.permit);
  }

  async load(modules: string[], progress: (text: string) => void): Promise<boolean> {
    const host = new URL(DATA.distribution).host;
    let names = "a library";
    try {
      return await this.ask({ do: "load", modules }, (answer) => {
        if (answer.is !== "loading") return;
        names = answer.packages.join(" and ");
        progress(`Loading ${names} from ${host}…`);
      });
    } catch (error) {
      throw new LibraryProblem(
        `This cell needs ${names}, which could not be loaded: ${(error as Error).message}. ` +
          `Check that your network allows ${host} and try again, or download this ` +
          "chapter as a notebook. Cells that need only NumPy still run.",
      );
    }
  }

  private ask(request: Request, listen: Listener = () => {}): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message ?? "its script did not load"));
      };
      this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if (data.is === "done") resolve(data.ok);
        else if (data.is === "failed") reject(new Error(data.cause));
        else listen(data);
      };
      this.worker.postMessage(request);
    });
  }
}
