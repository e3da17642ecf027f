/** The same in every language. It is apart from the other words, which load only when the section opens. */
export const TITLE = 'Live UI'
