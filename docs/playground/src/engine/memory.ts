/** The limit on the engine's memory. It is a matter of the device, so it is not in the address. */

export const MEMORY_LIMITS = [64, 256, 512, 1024, 2048];

// A phone's browser closes a tab long before it has 1 GiB.
let limit = matchMedia("(pointer: coarse)").matches ? 256 : 1024;

/** In MiB. */
export function memoryLimit(): number {
  return limit;
}

export function setMemoryLimit(mebibytes: number): void {
  limit = mebibytes;
}
