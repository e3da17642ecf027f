// What the parts of a rendered card share: the view on screen, the attempt at a new one, and the mounted instances.
import type { Context } from 'react'
import type { Fault, Position } from '../../../contract/source.ts'
import type { Input } from '../input.ts'
import type { Version } from '../modules/Version.ts'
import type { Instance, Instances, MountKeys } from './Instances.ts'

/** A version as it is rendered. */
export interface View extends MountKeys {
  readonly version: Version
  readonly root: unknown
  /** The version threw with the old state, so state whose initial value was edited starts over. */
  readonly resetsEditedState: boolean
}

export interface Failure {
  readonly error: unknown
  readonly position?: Position
}

/** One render of a new view, which is committed only if it does not fail. */
export interface Attempt {
  failure?: Failure
  /** The families whose hooks are no longer those that their instances were mounted with. */
  readonly outdated: Set<string>
}

export interface Session {
  readonly instances: Instances
  readonly input: Input
  readonly ViewContext: Context<View | undefined>
  readonly ParentContext: Context<Instance | undefined>
  view?: View
  attempt?: Attempt
  /** The card is mounting with a snapshot of this same source. Its state already holds what its mount effects would set. */
  isRestoring: boolean
  /** Where the component that rendered last is declared. Errors that React throws itself have no other place. */
  lastRendered?: Position
  report(kind: Fault['kind'], error: unknown): void
}
