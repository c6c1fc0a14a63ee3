// What C++ gives the modules in this folder. See modules/binding.cpp.

export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: 'abort', listener: () => void, options?: { once: boolean }): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface Handle {
  unref(): Handle;
}

export const isNode10: boolean;
export const process: {
  nextTick(callback: Function, ...args: unknown[]): void;
  emitWarning(message: string, type: string): void;
  cwd(): string;
};
export const timers: {
  setTimeout(callback: Function, delay?: number, ...args: unknown[]): Handle;
  setInterval(callback: Function, delay?: number): Handle;
  setImmediate(callback: Function, ...args: unknown[]): Handle;
  clearTimeout(timer: Handle): void;
  clearImmediate(immediate: Handle): void;
};

/** What console.log would print. */
export function format(...values: unknown[]): string;
export function inspect(value: unknown, depth: number): string;
/** Throws ERR_INVALID_ARG_TYPE. */
export function rejectArgument(name: string, expected: string, value: unknown): never;

export function encodeUtf8(text: string): Uint8Array;
export function decodeUtf8(bytes: Uint8Array): string;
export function decodeLatin1(bytes: ArrayBuffer | ArrayBufferView): string;
export function encodeBase64(bytes: Uint8Array): string;
export function decodeBase64(text: string): Uint8Array;

// These four answer at once, or throw a system error.
export function readFile(path: string): Uint8Array;
export function stat(path: string, syscall: string): { mode: number; size: number; mtimeMs: number };
export function readDirectory(path: string): string[];
export function realPath(path: string): string;
/** Calls back in the poll phase, after this many trips to Node's thread pool. */
export function afterTrips(trips: number, callback: () => void): void;
