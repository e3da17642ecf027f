// Which rows of a table are selected. A selection follows its rows when the card passes other data.
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Row } from '../shared/rows.ts'
import { plainText } from './columns.ts'

export interface Selection {
  /** Indices into the rows. */
  readonly selected: ReadonlySet<number>
  readonly set: (indices: readonly number[], isSelected: boolean) => void
  /** With `isRange`, every shown row from the one toggled last follows it. */
  readonly toggle: (index: number, shown: readonly number[], isRange: boolean) => void
}

/** A row is known by its `id`, or else by what it says. Equal rows are told apart by their order. */
function identities(rows: readonly Row[]): string[] {
  const seen = new Map<string, number>()
  return rows.map(row => {
    const text = row.id == null ? Object.values(row).map(plainText).join('\0') : plainText(row.id)
    seen.set(text, (seen.get(text) ?? 0) + 1)
    return `${seen.get(text)} ${text}`
  })
}

function carryOver(selected: ReadonlySet<number>, from: readonly Row[], to: readonly Row[]): ReadonlySet<number> {
  if (selected.size === 0) return selected
  const wanted = new Set(identities(from).filter((_, index) => selected.has(index)))
  return new Set(identities(to).flatMap((identity, index) => (wanted.has(identity) ? [index] : [])))
}

export function useSelection(rows: readonly Row[], onChange: (indices: number[]) => void): Selection {
  const [state, setState] = useState({ rows, selected: new Set() as ReadonlySet<number>, changes: 0 })
  const last = useRef<number>(undefined)
  let current = state
  if (state.rows !== rows) {
    const selected = carryOver(state.selected, state.rows, rows)
    current = { rows, selected, changes: state.changes + Number(selected.size !== state.selected.size) }
    setState(current)
  }

  const report = useEffectEvent(() => onChange([...current.selected].sort((a, b) => a - b)))
  useEffect(() => {
    if (current.changes > 0) report()
  }, [current.changes])

  function set(indices: readonly number[], isSelected: boolean): void {
    const selected = new Set(current.selected)
    for (const index of indices) selected[isSelected ? 'add' : 'delete'](index)
    setState({ rows, selected, changes: current.changes + 1 })
  }

  function toggle(index: number, shown: readonly number[], isRange: boolean): void {
    const ends = isRange && last.current !== undefined ? [shown.indexOf(last.current), shown.indexOf(index)] : [-1]
    last.current = index
    set(ends.includes(-1) ? [index] : shown.slice(Math.min(...ends), Math.max(...ends) + 1), !current.selected.has(index))
  }

  return { selected: current.selected, set, toggle }
}
