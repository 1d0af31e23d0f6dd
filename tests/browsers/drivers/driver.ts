/** In viewport pixels. */
export interface Position {
  x: number;
  y: number;
}

/** The minimum time between consecutive positions of a drag. */
export const sampleIntervalMs = 30;

/** The operations that the scenarios need from a browser with a single tab. */
export interface Driver {
  /** The type of native input that the driver generates. It never dispatches synthetic events. */
  pointer: "touch" | "mouse";
  open(url: string): Promise<void>;
  reload(): Promise<void>;
  /** Evaluates an expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  /**
   * Presses the pointer at the first position, unless it is already down, and moves along `path`.
   */
  drag(path: readonly Position[]): Promise<void>;
  releasePointer(): Promise<void>;
  tap(position: Position): Promise<void>;
  resize(width: number, height: number): Promise<void>;
  close(): Promise<void>;
}

export interface BrowserEngine {
  /** The executables that must be on PATH. */
  executables: string[];
  /**
   * All traffic goes through `proxy`, except that a browser may connect directly to 127.0.0.1.
   * Aborting `signal` terminates every started process, even if the launch is incomplete.
   */
  launch(proxy: URL, signal: AbortSignal): Promise<Driver>;
}
