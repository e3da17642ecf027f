// Rows as text that a spreadsheet opens or pastes without changing what they say.

/** Text that a spreadsheet would run as a formula. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/
/** Text that it would turn into another value: `007` into 7, `1e5` into 100000, `3/4` into a date, or a long id into a rounded one. */
const MISREAD = /^(?:0\d+|\d{16,}|\d+(?:\.\d+)?e[-+]?\d+|\d{1,2}[-/]\d{1,2})$/i
const NEGATIVE_NUMBER = /^-\d{1,15}(?:\.\d+)?$/

/** A leading apostrophe is how a spreadsheet is told that a cell is text. */
const asText = (text: string): string =>
  (FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)) || MISREAD.test(text) ? `'${text}` : text

function toLine(cells: readonly (string | number)[], separator: string): string {
  const texts = cells.map(cell => (typeof cell === 'number' ? String(cell) : asText(cell)))
  // Some locales split a CSV at semicolons, so those are quoted too.
  const needsQuotes = (text: string): boolean =>
    /["\r\n]/.test(text) || text.includes(separator) || (separator === ',' && /[;\t]/.test(text))
  return texts.map(text => (needsQuotes(text) ? `"${text.replaceAll('"', '""')}"` : text)).join(separator)
}

type Lines = readonly (readonly (string | number)[])[]

/** Without the byte order mark, Excel reads the file in the system's own encoding. */
export const toCsv = (lines: Lines): string => `\ufeff${lines.map(cells => `${toLine(cells, ',')}\r\n`).join('')}`

export const toTsv = (lines: Lines): string => lines.map(cells => toLine(cells, '\t')).join('\n')
