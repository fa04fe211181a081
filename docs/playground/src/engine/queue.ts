/** Questions in line for one worker. */

import type { Fault, Message, Progress, Request } from "./protocol";

/** A question that nobody waits for may run this long, since a new worker has forgotten all. */
const GRACE_MS = 150;

export interface Job {
  question: string;
  /** The limit on memory, in MiB. */
  limit: number;
  onFound(keys: object): void;
  onProgress(progress: Progress): void;
  onEnd(fault: Fault | null): void;
  onCancel(): void;
}

interface Running {
  job: Job;
  fault: Fault | null;
  isWanted: boolean;
}

export class Queue {
  private readonly waiting: Job[] = [];
  private running: Running | null = null;
  private worker: Worker | null = null;
  /** The memory that earlier questions have left the worker with, in MiB. */
  private held = 0;

  constructor(private readonly module: Promise<WebAssembly.Module>) {}

  add(job: Job): void {
    this.waiting.push(job);
    this.next();
  }

  /** The job hears no more. Only a new worker can stop WebAssembly that is running. */
  withdraw(job: Job): void {
    const { running, waiting } = this;
    if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
    if (running?.job !== job) return;
    running.isWanted = false;
    setTimeout(() => {
      if (this.running === running) this.end(true);
    }, GRACE_MS);
  }

  /** Stops all the work, since what waits is mostly about the same position. */
  cancel(): void {
    const { running } = this;
    const jobs = [...(running?.isWanted ? [running.job] : []), ...this.waiting.splice(0)];
    if (running) running.isWanted = false;
    this.end(true);
    for (const job of jobs) job.onCancel();
  }

  /** Starts the worker ahead of its first question. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<string>) => this.hear(JSON.parse(data) as Message);
    worker.onerror = () => this.fail("its script could not be loaded");
    this.post(worker, (module) => ({ module }));
    this.held = 0;
    return (this.worker = worker);
  }

  private next(): void {
    const job = this.running ? undefined : this.waiting.shift();
    if (!job) return;
    this.running = { job, fault: null, isWanted: true };
    this.post(this.start(), () => ({ question: job.question, mebibytes: job.limit }));
  }

  private post(worker: Worker, request: (module: WebAssembly.Module) => Request): void {
    this.module.then(
      (module) => worker.postMessage(request(module)),
      (error: unknown) => {
        if (worker === this.worker) this.fail(String(error));
      },
    );
  }

  private fail(reason: string): void {
    const hint = "check your connection, and load the page again";
    this.hear({ is: "failed", it: { message: `the engine did not start: ${reason}`, hint } });
    this.end(true);
  }

  private hear(message: Message): void {
    const { running } = this;
    if (!running) return;
    if (message.is === "failed") {
      running.fault ??= message.it;
    } else if (message.is === "ended") {
      const isFull = running.fault?.is_out_of_memory ?? false;
      // What earlier questions have left behind must not count against this one.
      if (isFull && running.isWanted && this.held > running.job.limit / 4) {
        running.isWanted = false;
        this.waiting.unshift(running.job);
      }
      this.held = message.it.mebibytes;
      this.end(isFull || message.it.has_crashed);
    } else if (running.isWanted) {
      if (message.is === "found") running.job.onFound(message.it);
      else running.job.onProgress(message.it);
    }
  }

  private end(isWorkerSpent: boolean): void {
    const { running, worker } = this;
    this.running = null;
    if (isWorkerSpent && worker) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      this.worker = null;
    }
    if (running?.isWanted) running.job.onEnd(running.fault);
    this.next();
  }
}
