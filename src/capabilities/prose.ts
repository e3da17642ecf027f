// How a module's teaching is put together.

/** Joins the sentences that apply. */
export const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ')
