// What every measure is given.
import type { Browser } from 'playwright-core'
import type { Dsh } from '../scripts/dsh/install.ts'
import type { Row } from './report.ts'

export interface Setting {
  readonly browser: Browser
  /** The cards of the folder that was named. */
  readonly cards: readonly { readonly name: string; readonly text: string }[]
  readonly runs: number
  /** The host and the packed plugin, made ready when a measure first asks. */
  readonly installation: () => Promise<{ readonly dsh: Dsh; readonly plugin: string }>
  /** Progress, and what was skipped. */
  readonly say: (text: string) => void
}

export type Measure = (setting: Setting) => AsyncIterable<Row>
