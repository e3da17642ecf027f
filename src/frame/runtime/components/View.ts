// What is on screen, or is being tried for it, and what the parts of a rendered card share.
import type { Context } from 'react'
import type { Fault, Position } from '../../../contract/source.ts'
import type { Version } from '../modules/Version.ts'
import type { Instance, Instances } from './Instances.ts'

export interface View {
  readonly version: Version
  readonly root: unknown
  /** Raised to mount the whole card anew. */
  readonly tree: number
  /** Raised for a family whose hooks have changed, to mount its instances anew. */
  readonly generations: ReadonlyMap<string, number>
  /** Which state a new instance takes over from the one before it. `unchanged` is that whose initial value is written as it was. */
  readonly carries: 'all' | 'unchanged' | 'none'
}

export interface Session {
  readonly instances: Instances
  readonly ViewContext: Context<View | undefined>
  readonly ParentContext: Context<Instance | undefined>
  view: View | undefined
  /** Set while a view is being tried. */
  trial: Trial | undefined
  /** The declaration of the component that rendered last: the place of an error that React throws by itself. */
  lastRendered: Position | undefined
  /** Counts the reader's clicks and key presses. */
  acts: number
  report(kind: Fault['kind'], error: unknown): void
}

export interface Trial {
  failure?: { readonly error: unknown; readonly position: Position | undefined }
  /** Families whose hooks are not those of their mounted instances. */
  readonly outdated: Set<string>
}
