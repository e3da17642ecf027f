// Canvases in the page: the panel wherever this host has room for it, and the ways to open it.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { ComponentType } from 'react'
import { parseCanvasPath } from '../../contract/canvas.ts'
import { Boundary } from '../../layers/Boundary.ts'
import { type FileLink, FileOpener } from '../../services/page/FileOpener.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { Sidebar } from '../../services/page/Sidebar.ts'
import { Slots } from '../../services/page/Slots.ts'
import { Theme } from '../../services/page/Theme.ts'
import { Cards } from '../Cards.tsx'
import { Caller } from '../Caller.ts'
import { addStyles } from '../ui/page.ts'
import { CanvasesButton, EmptyChatButton, saveAsCanvas } from './buttons.tsx'
import css from './canvas.css'
import { createPanels, type Panels, PanelsContext } from './panels.ts'
import { Dock } from './Dock.tsx'
import { Panel } from './LazyPanel.ts'
import { tabTitle } from './words.ts'

const ID = 'live-ui-canvas'

/** Gives a component what it needs from us, for a slot of the host. */
type WithContext = <Props extends object>(Component: ComponentType<Props>) => ComponentType<Props>

class Canvases extends Context.Tag('dsh-live-ui/Canvases')<
  Canvases,
  { readonly panels: Panels; readonly withContext: WithContext }
>() {}

const make = Effect.gen(function* () {
  const cards = yield* Cards
  const slots = yield* Slots
  const panels = createPanels((yield* Caller).call, cards.host, yield* Theme)
  const withContext: WithContext = Component => props => (
    <Boundary>
      <PanelsContext.Provider value={panels}>
        <cards.Provider>
          <Component {...props} />
        </cards.Provider>
      </PanelsContext.Provider>
    </Boundary>
  )
  yield* addStyles(css)
  yield* slots.add({ name: 'conversation.session.header.utilities', id: ID }, withContext(CanvasesButton))
  yield* slots.add({ name: 'conversation.input.dock', id: ID, order: -1 }, withContext(EmptyChatButton))
  yield* slots.add({ name: 'shell.overlay', id: ID }, withContext(Dock))
  yield* Effect.forEach(saveAsCanvas(panels), cards.extend)
  return { panels, withContext }
})

/** A link to one of a canvas's modules is left to the host, which shows its text. */
function canvasOf({ path, workspace }: FileLink): string | undefined {
  const found = parseCanvasPath(path, workspace)
  return found?.file.includes('/') ? undefined : found?.id
}

const inSidebar = Effect.gen(function* () {
  const { panels, withContext } = yield* Canvases
  const open = yield* (yield* Sidebar).add({
    id: ID,
    title: tabTitle,
    Body: withContext(Panel),
    claims: link => canvasOf(link) !== undefined,
    onLink: link => panels.select(link.chat, canvasOf(link)),
  })
  panels.sidebar.set(open)
  yield* Effect.addFinalizer(() => Effect.sync(() => panels.sidebar.set(undefined)))
})

const links = Effect.gen(function* () {
  const { panels } = yield* Canvases
  yield* (yield* FileOpener).intercept(link => {
    const id = canvasOf(link)
    if (id !== undefined) panels.show(link.chat, id)
    return id !== undefined
  })
})

export const features: readonly Feature[] = [
  derived(Canvases, [Caller, Cards, Slots, Theme], Layer.scoped(Canvases, make)),
  feature({ name: 'canvas tab', needs: [Canvases, Sidebar], start: inSidebar }),
  feature({ name: 'canvas links', needs: [Canvases, FileOpener], start: links }),
]
