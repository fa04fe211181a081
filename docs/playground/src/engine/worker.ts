/** Runs the engine, which posts its own messages. */

import init, { Engine } from "../../generated/engine";
import type { Fault, Message, Request } from "./protocol";

let started: Promise<{ engine: Engine; memory: WebAssembly.Memory }>;

function post(message: Message): void {
  postMessage(JSON.stringify(message));
}

/** A panic has posted its own message, so any other trap is a refusal of memory. */
function faultOf(error: unknown): Fault {
  if (error instanceof WebAssembly.RuntimeError) {
    return { message: "the browser has no more memory for this page", is_out_of_memory: true };
  }
  return { message: `the browser stopped the engine: ${String(error)}` };
}

async function answer(question: string, limit: number): Promise<void> {
  try {
    const { engine, memory } = await started;
    engine.ask(question, limit);
    post({
      is: "ended",
      it: { mebibytes: memory.buffer.byteLength / 2 ** 20, has_crashed: false },
    });
  } catch (error) {
    post({ is: "failed", it: faultOf(error) });
    post({ is: "ended", it: { mebibytes: 0, has_crashed: true } });
  }
}

onmessage = ({ data }: MessageEvent<Request>) => {
  if ("module" in data) {
    const ready = init({ module_or_path: data.module });
    started = ready.then(({ memory }) => ({ engine: new Engine(), memory }));
  } else {
    void answer(data.question, data.mebibytes);
  }
};
