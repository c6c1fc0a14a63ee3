// Says when it is evaluated.
postMessage('import');
export const base = 40;
