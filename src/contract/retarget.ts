// Rewrites a canvas's files for another id. They name their own folder, in imports and in paths from the workspace.
import { ENTRY_SUFFIX, workspacePath } from './canvas.ts'
import type { CardSource } from './source.ts'

type Files = CardSource['files']

const RELATIVE_IMPORT = /\b((?:from|import|require)\s*(?:\(\s*)?)(['"`])(\.\.?\/(?:\\.|(?!\2)[^\\\n])*)\2/g

/** What may follow the id in the step of an import that names the canvas's folder or entry. */
const ENDINGS = ['', ENTRY_SUFFIX, ENTRY_SUFFIX.replace(/\.tsx$/, '')]

/** `depth` is the number of folders between the canvas folder and the importing file. */
function retargetImport(specifier: string, depth: number, from: string, to: string): string {
  let level = depth
  const steps = specifier.split('/').map(step => {
    if (step === '.' || step === '') return step
    const ending = level === 0 ? ENDINGS.find(end => step === from + end) : undefined
    level += step === '..' ? -1 : 1
    return ending === undefined ? step : to + ending
  })
  return steps.join('/')
}

/** `file` is the text's path in the canvas folder, under either id. */
export function retargetText(text: string, file: string, from: string, to: string): string {
  const depth = file.split('/').length - 1
  return text
    .replace(RELATIVE_IMPORT, (_whole, keyword: string, quote: string, specifier: string) => {
      const inQuotes = (id: string): string => id.replaceAll(quote, `\\${quote}`)
      return keyword + quote + retargetImport(specifier, depth, inQuotes(from), inQuotes(to)) + quote
    })
    .replaceAll(workspacePath(`${from}/`), () => workspacePath(`${to}/`))
}

export const retargetFiles = (files: Files, from: string, to: string): Files =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [to + file.slice(from.length), retargetText(text, file, from, to)]),
  )
