// The `page-` messages of each language, by its tag. `scripts/web` adds them.

/** @type {Record<string, Record<string, string>>} */
export const messages = {};
