// A table of text, and its form for a terminal.

/** The first row is the head. */
export type Table = readonly (readonly string[])[]

/** The first column is set to the left, and the others to the right. */
export function tableAsText(table: Table): string {
  const width = (column: number): number => Math.max(...table.map(row => row[column]?.length ?? 0))
  const pad = (cell: string, column: number): string => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)))
  return table.map(row => row.map(pad).join('  ').trimEnd()).join('\n')
}
