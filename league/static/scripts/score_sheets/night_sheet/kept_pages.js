// The offline notepads that this browser may be able to open with no signal.

// service_worker.js reads this cache.
export const SHEETS = "ringside-sheets";
// By campaign mark, the address of a sheet that has been opened here. live.js reads these.
export const OPENED = "ringside-night-sheet:";

export const dropPage = async (address) => (await caches.open(SHEETS)).delete(address, { ignoreVary: true });
