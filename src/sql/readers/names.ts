// Column names that SQL can tell apart.

/** As DuckDB does: a blank name becomes `column2`, and a repeated one `name_1`, whatever its letter case. */
export function uniqueNames(given: readonly string[]): string[] {
  const wanted = new Set(given.map(name => name.toLowerCase()))
  const taken = new Set<string>()
  return given.map((name, index) => {
    const stem = name || `column${index}`
    let unique = stem
    for (let count = 1; taken.has(unique.toLowerCase()) || (unique !== name && wanted.has(unique.toLowerCase())); count++)
      unique = `${stem}_${count}`
    taken.add(unique.toLowerCase())
    return unique
  })
}
