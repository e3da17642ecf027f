// Text that is printed, or pasted into a shell, and must stay text.
import { printable } from '../checker/format.ts'

/** Only its line breaks are left of its control characters. */
export const forTerminal = (text: string): string => text.split('\n').map(printable).join('\n')

/** One word of a command. On Windows, double quotes are the only ones that both cmd and PowerShell take. */
export function forShell(word: string): string {
  if (process.platform === 'win32') return /^[\w+=:./\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
