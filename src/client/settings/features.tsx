// The plugin's section in the host's settings, and on its own page among the plugins. Without an editor it still shows what is in force.
import * as Effect from 'effect/Effect'
import type { ReactNode } from 'react'
import { SETTINGS_ID } from '../../contract/settings.ts'
import { createStore } from '../../utils/store.ts'
import { Boundary } from '../../layers/Boundary.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SettingsEditor } from '../../services/page/SettingsEditor.ts'
import { Slots } from '../../services/page/Slots.ts'
import { Caller } from '../Caller.ts'
import { onDemand } from '../onDemand.tsx'
import { addStyles, mirror } from '../ui/page.ts'
import css from './settings.css'
import type { Save } from './useSettings.ts'
import { TITLE } from './title.ts'

const Section = onDemand(async () => (await import('./Section.tsx')).Section)

/** There is one page, and it has one editor. */
const saver = createStore<Save | undefined>(undefined)

const section = Effect.gen(function* () {
  const { call } = yield* Caller
  const slots = yield* Slots
  yield* addStyles(css)
  const Page = (): ReactNode => (
    <Boundary>
      <Section call={call} saver={saver} />
    </Boundary>
  )
  yield* slots.add({ name: 'settings.section', id: SETTINGS_ID, order: 40, label: () => TITLE }, Page)
  yield* slots.add({ name: 'plugins.bundle.config', key: 'dsh-live-ui' }, Page)
})

const editing = Effect.gen(function* () {
  const { writable, set } = yield* SettingsEditor
  yield* Effect.addFinalizer(() => Effect.sync(() => saver.set(undefined)))
  yield* mirror({ ...writable, get: () => (writable.get() ? set : undefined) }, saver)
})

export const features: readonly Feature[] = [
  feature({ name: 'settings section', needs: [Caller, Slots], start: section }),
  feature({ name: 'settings editing', needs: [SettingsEditor], start: editing }),
]
