// A three-way merge of stored values, for when two tabs or two cards change one key at the same time.
//
//   base ["milk"]   mine ["milk","tea"]   theirs ["milk","eggs"]   →   ["milk","eggs","tea"]
//
// Lists merge by item and objects by field. Where both sides changed one plain value, `winner` decides.

export type Side = 'mine' | 'theirs'

type Fields = Record<string, unknown>

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null && !Array.isArray(value)
const textOf = (value: unknown): string => JSON.stringify(value) ?? ''
const same = (a: unknown, b: unknown): boolean => textOf(a) === textOf(b)

/** An item's `id`, or a Map entry's key, if it has one. */
function idOf(item: unknown, isMap: boolean): unknown {
  if (isMap) return (item as unknown[])[0]
  return isFields(item) ? item.id : undefined
}

/** The items in order, by their ids or else their text. A repeated name gets a count, so two equal items stay two. */
function byName(list: readonly unknown[], isMap: boolean): Map<string, unknown> {
  const counts = new Map<string, number>()
  return new Map(
    list.map(item => {
      const name = textOf(idOf(item, isMap) ?? item)
      counts.set(name, (counts.get(name) ?? 0) + 1)
      return [`${counts.get(name)} ${name}`, item]
    }),
  )
}

function mergeLists(base: unknown[], mine: unknown[], theirs: unknown[], winner: Side, isMap = false): unknown[] {
  // A board or a pair of coordinates: the length is fixed, and a place is what names an item.
  const hasIds = base.every(item => idOf(item, isMap) !== undefined)
  if (
    !hasIds &&
    base.length === mine.length &&
    base.length === theirs.length &&
    !isReordered(base, mine) &&
    !isReordered(base, theirs)
  )
    return base.map((item, at) => mergeValues(item, mine[at], theirs[at], winner))

  const [before, own, other] = [byName(base, isMap), byName(mine, isMap), byName(theirs, isMap)]
  // What only they have added goes after the item that it follows in their list, or first.
  const addedAfter = new Map<string | undefined, unknown[]>([[undefined, []]])
  let run = addedAfter.get(undefined)!
  for (const [name, item] of other) {
    // Both may have given the next free id to different new items.
    const isTheirsAlone = !before.has(name) && (!own.has(name) || (!isMap && !same(own.get(name), item)))
    if (isTheirsAlone) run.push(item)
    else if (own.has(name)) addedAfter.set(name, (run = []))
  }
  const kept = [...own].flatMap(([name, item]) => {
    if (before.has(name) && !other.has(name)) return []
    const isShared = before.has(name) || addedAfter.has(name)
    return [isShared ? mergeValues(before.get(name), item, other.get(name), winner) : item, ...(addedAfter.get(name) ?? [])]
  })
  return [...addedAfter.get(undefined)!, ...kept]
}

const isReordered = (base: unknown[], list: unknown[]): boolean =>
  !same(base, list) && same(base.map(textOf).sort(), list.map(textOf).sort())

/** Two lists with no known base count as appended to if mine has one item more than they share, and that is no number. */
function commonStart(mine: unknown[], theirs: unknown[]): unknown[] | undefined {
  const start = mine.slice(0, -1)
  return typeof mine.at(-1) !== 'number' && same(start, theirs.slice(0, start.length)) ? start : undefined
}

function mergeValues(base: unknown, mine: unknown, theirs: unknown, winner: Side): unknown {
  if (same(base, theirs) || same(mine, theirs)) return mine
  if (same(base, mine)) return theirs
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    const start = Array.isArray(base) ? base : commonStart(mine, theirs)
    if (start) return mergeLists(start, mine, theirs, winner)
  } else if (isFields(mine) && isFields(theirs) && mine.$dsh === theirs.$dsh) {
    const before = isFields(base) ? base : {}
    // `$dsh` marks what JSON cannot hold. Of those, only a Set and a Map have members to merge.
    if (mine.$dsh === undefined) {
      const field = (fields: Fields, name: string): unknown => (Object.hasOwn(fields, name) ? fields[name] : undefined)
      const names = Object.keys({ ...theirs, ...mine })
      return Object.fromEntries(
        names.map(name => [name, mergeValues(field(before, name), field(mine, name), field(theirs, name), winner)]),
      )
    }
    if (mine.$dsh === 'Set' || mine.$dsh === 'Map') {
      const members = (fields: Fields): unknown[] => (Array.isArray(fields.value) ? fields.value : [])
      return { ...mine, value: mergeLists(members(before), members(mine), members(theirs), winner, mine.$dsh === 'Map') }
    }
  }
  return winner === 'mine' ? mine : theirs
}

/** Null is no value. Anything that is not a JSON list or object on both sides is the winner's, whole. */
export function merge(base: string | null, mine: string | null, theirs: string | null, winner: Side): string | null {
  if (base === theirs) return mine
  const whole = winner === 'mine' ? mine : theirs
  if (![mine, theirs].every(text => /^[[{]/.test(text ?? ''))) return whole
  try {
    return textOf(mergeValues(base === null ? undefined : JSON.parse(base), JSON.parse(mine!), JSON.parse(theirs!), winner))
  } catch {
    return whole
  }
}
