/** The cores that a forecast counts on. A phone's further ones are slow. */
export const CORES = Math.min(navigator.hardwareConcurrency, 4);
