// Text that is printed, or pasted into a shell, and must stay text.
import { printable } from '../checker/format.ts'

/** Only its line breaks are left of its control characters. */
export const forTerminal = (text: string): string => text.split('\n').map(printable).join('\n')

/** One word of a command. */
export const forShell = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)
