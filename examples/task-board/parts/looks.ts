// The classes that the board's controls share.
const FOCUS = 'focus-visible:outline-2 focus-visible:outline-accent'

export const BUTTON = `min-h-8 rounded-lg border border-line-2 px-2.5 text-xs hover:bg-hover ${FOCUS}`
export const PRIMARY = `min-h-8 rounded-lg bg-label px-3 text-xs font-medium text-page hover:opacity-85 outline-offset-2 ${FOCUS}`
export const FIELD = `min-h-8 min-w-0 rounded-lg border border-line-2 bg-layer px-2 placeholder:text-muted ${FOCUS}`
