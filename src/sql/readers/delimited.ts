// CSV and its kin. DuckDB splits the text, and each column's format is guessed from the first rows and then checked on every
// row as it loads. A cell that does not fit joins the evidence, and the load starts again with a better guess.
import type { Database, Pace } from '../engine/database.ts'
import { parseError } from '../engine/errors.ts'
import { resultOf } from '../engine/results.ts'
import { quoteText } from '../tokens.ts'
import { optionHint, QueryError, type ReadOptions } from '../types.ts'
import { type Convention, fits, type Format, formatsOf, isTyped, MISSING } from './formats.ts'
import { findLayout } from './layout.ts'
import { uniqueNames } from './names.ts'
import type { Column, Reader } from './reader.ts'

const HEAD_CHARACTERS = 128 * 1024
const LONGEST_ROW_BYTES = 8 * 1024 * 1024
const GUARD = '\u0001'
const MISFIT = /misfit (\d+) ([^]*)/

const QUESTIONS = {
  decimal: { doubt: 'whether its decimal mark is "." or ","', option: 'decimal: ","', other: '"."' },
  dateOrder: { doubt: 'whether the day or the month comes first', option: 'dateOrder: "dmy"', other: '"mdy"' },
}

interface Evidence {
  readonly values: string[]
  /** A value that has a format's shape and is still not valid, such as 30 February. */
  invalid?: string
  /** The whole file has been searched for a value that says more. */
  searched?: boolean
}

/** The plainest format, and one that fits as well but would read the values differently. */
function candidates(
  { values, invalid }: Evidence,
  known: Convention,
): { format?: Format; rival?: Format; on?: keyof Convention } {
  if (values.length === 0 || invalid !== undefined) return {}
  const all = formatsOf(values)
  const [format] = all
  const on = format?.decimal ? 'decimal' : format?.dateOrder ? 'dateOrder' : undefined
  const rival = on && all.find(other => other[on] && other[on] !== format![on])
  // `1 234` and `$5` read the same with either decimal mark.
  if (!rival || (on === 'decimal' && !values.some(value => /[.,]/.test(value)))) return { format }
  return known[on!] ? { format: known[on!] === format![on!] ? format : rival } : { format, rival, on }
}

/** What the options say, or else the columns that are not in doubt, or else the delimiter. */
function conventionOf(columns: readonly Evidence[], options: ReadOptions, delimiter: string): Convention {
  const sure = columns.map(column => ({ ...candidates(column, {}), column })).filter(({ rival }) => !rival)
  function agreed<Key extends keyof Convention>(key: Key): Convention[Key] {
    const telling = sure.filter(({ column }) => key === 'dateOrder' || column.values.some(value => /[.,]/.test(value)))
    const found = new Set(telling.flatMap(({ format }) => format?.[key] ?? []))
    return found.size === 1 ? ([...found][0] as Convention[Key]) : undefined
  }
  // Where the decimal mark is a comma, spreadsheets separate with semicolons.
  const hasCommas = columns.some(({ values }) => values.some(value => /\d,\d/.test(value) && isTyped(value)))
  const usual = delimiter === ',' || (delimiter !== ';' && !hasCommas) ? '.' : undefined
  return { decimal: options.decimal ?? agreed('decimal') ?? usual, dateOrder: options.dateOrder ?? agreed('dateOrder') }
}

function whyText({ values, invalid }: Evidence): string | undefined {
  const words = values.filter(value => !isTyped(value))
  const stray = invalid ?? (words.length * 2 <= values.length ? words[0] : undefined)
  return stray && `text, since it holds ${JSON.stringify(stray.slice(0, 40))}`
}

export function readDelimited(db: Database, name: string, texts: Iterable<string>, options: ReadOptions): Reader {
  const encoder = new TextEncoder()
  const pieces: Uint8Array[] = []
  let head = ''
  for (const text of texts) {
    if (head.length <= HEAD_CHARACTERS) head += text
    else pieces.push(encoder.encode(text))
  }
  const isCut = head.length > HEAD_CHARACTERS
  const layout = findLayout(isCut ? head.slice(0, head.indexOf('\n', HEAD_CHARACTERS) + 1 || undefined) : head, options)
  const { delimiter, header } = layout
  // The last row of a cut head may end inside a quoted value.
  const sample = isCut ? layout.rows.slice(0, -1) : layout.rows
  const linesAbove = head.slice(0, layout.start).split('\n').length - 1
  const quoteMark = options.quote ?? '"'
  // DuckDB lets a quote that is never closed swallow the rest of the file. This last row, which counts as empty, makes that an error.
  const guard = `\n${quoteMark}${GUARD}${quoteMark}\n`
  const file = db.addFile([encoder.encode(head.slice(layout.start)), ...pieces.splice(0), encoder.encode(guard)])
  head = ''

  const names = uniqueNames(header.map(title => title.replace(/\s+/g, ' ')))
  const evidence = names.map((_, at): Evidence => {
    const values = [...new Set(sample.map(cells => cells[at] ?? ''))].filter(value => value && !fits(MISSING, value))
    return { values, searched: !isCut }
  })
  const asText = Array.isArray(options.text) ? options.text.map(title => title.toLowerCase()) : []
  const staysText = (at: number): boolean => options.text === true || asText.includes(names[at]!.toLowerCase())

  const raw = Array.from({ length: Math.max(names.length, 1) }, (_, at) => `r${at}`)
  const quote = quoteText(quoteMark)
  const scan = `read_csv('${file.path}', auto_detect = false, header = false, delim = ${quoteText(delimiter)}, quote = ${quote},
    escape = ${quote}, new_line = '\\n', null_padding = true, parallel = false, max_line_size = ${LONGEST_ROW_BYTES},
    buffer_size = ${LONGEST_ROW_BYTES}, columns = {${raw.map(cell => `${cell}: 'VARCHAR'`).join(', ')}})`
  // Each CASE is a quick test that spares most cells the slow trim.
  const trimmed = (at: number): string =>
    `CASE WHEN r${at} < '!' OR ends_with(r${at}, ' ') OR ends_with(r${at}, '\u00a0') THEN nullif(trim(r${at}), '') ELSE r${at} END AS v${at}`
  const isFilled = `CASE WHEN r0 >= '!' THEN true ELSE trim(concat(${raw.join(', ')}), ' \t${GUARD}') <> '' END`
  const cells = (wanted: readonly number[]): string =>
    `(SELECT ${['true', ...wanted.map(trimmed)].join(', ')} FROM ${scan} WHERE ${isFilled})`
  const matches = (at: number, pattern: string): string => `regexp_full_match(v${at}, ${quoteText(pattern)})`

  /** Looks in the rest of the file for values that say more than the first rows did. */
  async function search(at: number, { format, rival }: ReturnType<typeof candidates>, pace: Pace): Promise<void> {
    const fitsBoth = format && rival ? `${matches(at, format.pattern)} AND ${matches(at, rival.pattern)}` : 'false'
    const sql = `SELECT v${at} AS value FROM ${cells([at])} WHERE NOT ${matches(at, MISSING)} AND NOT (${fitsBoth}) LIMIT 100`
    const { rows } = resultOf(await db.query(sql, pace))
    evidence[at]!.values.push(...rows.map(row => row.value as string))
    evidence[at]!.searched = rows.length === 0 || rival !== undefined
  }

  function ambiguous(at: number, on: keyof Convention): QueryError {
    const { doubt, option, other } = QUESTIONS[on]
    const example = JSON.stringify(evidence[at]!.values.find(value => /[.,/-]/.test(value)))
    const problem = `The column "${names[at]}" of ${JSON.stringify(name)} holds ${example}, and nothing in the file shows ${doubt}.`
    return new QueryError('DATA_AMBIGUOUS', `${problem} Set the option ${option} or ${other}. ${optionHint(name, option)}`)
  }

  async function decide(at: number, known: Convention, pace: Pace): Promise<Column & { sql: string }> {
    const column = evidence[at]!
    const text = { type: 'VARCHAR', sql: `v${at}` }
    if (staysText(at)) return text
    const { format, rival, on } = candidates(column, known)
    if ((rival || column.values.length === 0) && !column.searched) {
      await search(at, { format, rival }, pace)
      return decide(at, known, pace)
    }
    if (!format) return { ...text, note: whyText(column), isPadding: !header[at] && column.values.length === 0 }
    if (rival) return { type: format.type, sql: 'NULL', problem: ambiguous(at, on!) }
    const misfit = `error('misfit ${at} ' || v${at})`
    const sql = `CASE WHEN ${matches(at, format.pattern)} THEN coalesce(${format.convert(`v${at}`)}, ${misfit})
      WHEN v${at} IS NULL OR ${matches(at, MISSING)} THEN NULL ELSE ${misfit} END`
    return { type: format.type, sql }
  }

  function rowError(message: string): QueryError | undefined {
    const line = /CSV Error on Line: (\d+)/.exec(message)?.[1]
    if (!line) return undefined
    const found = /Found: (\d+)/.exec(message)?.[1]
    const text = /Original Line: *\n*(.{0,120})/.exec(message)?.[1]?.trim()
    const problem = found
      ? `has more values than the header's ${names.length}. Put a value that holds ${JSON.stringify(delimiter)} in quotes. If the header or the delimiter was misjudged, set the option skip or delimiter.`
      : /quote/i.test(message)
        ? `has a quote that is not closed, or text after a closing quote. If quotes mean nothing in this file, set the option quote: "".`
        : `cannot be read. ${message.split('\n')[2]}`
    return new QueryError(
      'DATA_INVALID',
      `Row ${Number(line) + linesAbove} of ${JSON.stringify(name)} ${problem}${text ? `\n  ${text}` : ''}`,
    )
  }

  async function loadOnce(wanted: readonly number[], pace: Pace): ReturnType<Reader['load']> {
    const known = conventionOf(evidence, options, delimiter)
    const columns = new Map<number, Column & { sql: string }>()
    for (const at of wanted) columns.set(at, await decide(at, known, pace))
    const table = db.newName()
    const selected = Array.from(columns, ([at, { sql }]) => `${sql} AS c${at}`)
    await db.query(`CREATE TABLE ${table} AS SELECT ${selected.join(', ') || 'true'} FROM ${cells(wanted)}`, pace)
    return { table, columns }
  }

  return {
    names,
    close: file.remove,
    async load(asked, pace) {
      // Only its values tell whether a column with no name is shown at all.
      const wanted = [...names.keys()].filter(at => asked.includes(at) || !header[at])
      for (;;) {
        try {
          return await loadOnce(wanted, pace)
        } catch (error) {
          const { message } = parseError(error)
          const [, at, value] = MISFIT.exec(message) ?? []
          const column = evidence[Number(at)]
          if (!column || value === undefined || column.invalid !== undefined) throw rowError(message) ?? error
          if (column.values.includes(value)) column.invalid = value
          else column.values.push(value)
        }
      }
    },
  }
}
