// An Excel sheet. It goes on as CSV text, since it has the same titles, empty rows and numbers typed as text.
import Papa from 'papaparse'
import readXlsx from 'read-excel-file/universal'
import { QueryError } from '../types.ts'

const ROWS_A_PIECE = 20_000

/** Excel's dates have no zone, and the library gives them as UTC. A time of day alone falls on day zero, in 1899 or 1904. */
function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '')
  const text = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 19)
  return /^(1899-12-3[01]|1904-01-01)/.test(text) ? text.slice(11) : text.replace('T00:00:00', '')
}

/** Excel shows 15 digits, and stores 0.1 + 0.2 with 17. A longer integer stays as it is stored. */
const parseNumber = (text: string): string => (/^-?\d+$/.test(text) ? text : String(Number(Number(text).toPrecision(15))))

/** As opposed to a cover sheet, with a title and a few notes. */
const isTable = (rows: readonly (readonly unknown[])[]): boolean =>
  rows.length > 20 || rows.filter(row => row.filter(cell => cell !== null).length > 1).length > 1

/** `wanted` is a name, or a number from 1. Without it, the first sheet that holds a table is read. */
export async function sheetAsCsv(
  name: string,
  file: ArrayBuffer,
  wanted?: string | number,
): Promise<{ texts: string[]; note?: string }> {
  const sheets = await readXlsx(file, { parseNumber })
  const listed = `Its sheets are: ${sheets.map(({ sheet }) => JSON.stringify(sheet)).join(', ')}.`
  const isWanted = ({ sheet }: { sheet: string }): boolean => sheet.trim().toLowerCase() === String(wanted).trim().toLowerCase()
  const found =
    wanted === undefined
      ? (sheets.find(({ data }) => isTable(data)) ?? sheets.find(({ data }) => data.length > 0) ?? sheets[0])
      : typeof wanted === 'number'
        ? (sheets[wanted - 1] ?? sheets.find(isWanted))
        : sheets.find(isWanted)
  if (!found) throw new QueryError('DATA_INVALID', `${JSON.stringify(name)} has no sheet ${JSON.stringify(wanted)}. ${listed}`)
  const texts: string[] = []
  for (let at = 0; at < found.data.length; at += ROWS_A_PIECE) {
    const rows = found.data.slice(at, at + ROWS_A_PIECE).map(row => row.map(cellText))
    texts.push(`${Papa.unparse(rows, { newline: '\n' }).replace(/\r\n?/g, '\n')}\n`)
  }
  return {
    texts,
    note: sheets.length > 1 ? `That is the sheet "${found.sheet}"; the option sheet picks another. ${listed}` : undefined,
  }
}
