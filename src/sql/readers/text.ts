// A file's bytes as text, piece by piece: 500 MB do not fit in one string.
import { optionHint, QueryError } from '../types.ts'

const BYTE_ORDER_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be', '239,187': 'utf-8' }

/** Every line ends in `\n`. It empties `pieces` as it goes, to free them. */
export function* decode(name: string, pieces: Uint8Array[], given = 'utf-8'): Generator<string> {
  const encoding = BYTE_ORDER_MARKS[String(pieces[0]?.subarray(0, 2))] ?? given
  let held = ''
  try {
    const decoder = new TextDecoder(encoding, { fatal: true })
    while (pieces.length > 0) {
      const text = held + decoder.decode(pieces.shift(), { stream: pieces.length > 0 })
      if (text.includes('\0'))
        throw new QueryError(
          'DATA_ENCODING',
          `${JSON.stringify(name)} holds NUL characters. If it is UTF-16 text with no BOM, set the option encoding: "utf-16".`,
        )
      // A piece may end between a CR and its LF.
      held = pieces.length > 0 ? /\r*$/.exec(text.slice(-2))![0] : ''
      yield text.slice(0, text.length - held.length).replace(/\r+\n|\r/g, '\n')
    }
  } catch (error) {
    if (error instanceof QueryError) throw error
    const problem =
      error instanceof RangeError ? `There is no encoding "${encoding}".` : `${JSON.stringify(name)} is not ${encoding} text.`
    const hint = `Name its encoding, such as "gbk", "shift_jis" or "windows-1252". ${optionHint(name, 'encoding: "gbk"')}`
    throw new QueryError('DATA_ENCODING', `${problem} ${hint}`)
  }
}
