// The script of the page in which the command renders and replays cards, on the production card host.
import { type Call, UNAVAILABLE } from '../../contract/call.ts'
import { asFailure } from '../../contract/errors.ts'
import type { InspectPage, Ran } from '../../contract/inspect.ts'
import { createStore, type Store } from '../../utils/store.ts'
import type { Language } from '../../contract/theme.ts'
import type { Card } from '../../engine/cards/card.ts'
import { createCardHost } from '../../engine/cards/host.ts'
import { inspect } from '../../engine/inspection/inspect.ts'
import { answering, inMemory, stateAnswers, untilAborted } from '../../standalone/answers.ts'
import { pageTheme, showCard } from '../../standalone/page.ts'
import { CHAT, server } from '../../standalone/served.ts'

const main = document.querySelector('main')!
const keeper = inMemory()
const unanswered = new Set<string>()

/** A call that only dsh could answer waits for ever. Refusing it would make the card throw, through no fault of its own. */
const waitingForDsh: Call = (spec, input, options) =>
  server(spec, input, options).catch((error: unknown) => {
    if (asFailure(error).code !== UNAVAILABLE) throw error
    unanswered.add(spec.name.replace(/^[^.]+\./, ''))
    return untilAborted(options?.signal)
  })

const theme = pageTheme()
const host = createCardHost(
  {
    call: answering(stateAnswers(keeper), waitingForDsh),
    theme,
    language: createStore<Language>('en'),
    sendMessage: async () => {},
  },
  new AbortController().signal,
)

let card: Card
let remove = (): void => {}
let opened = 0
let styling = createStore(0)

/** Resolves when `isOver` holds, which is asked now and after each change of a store. */
function until(stores: readonly Store<unknown>[], isOver: () => boolean): Promise<void> {
  return new Promise(resolve => {
    const stops = stores.map(store => store.subscribe(look))
    function look(): void {
      if (!isOver()) return
      for (const stop of stops) stop()
      resolve()
    }
    look()
  })
}

const liveUiInspect: InspectPage = {
  open({ width, height }) {
    remove()
    keeper.write([])
    unanswered.clear()
    const pending = (styling = createStore(0))
    const own = (card = host.card({ id: `${Date.now()}-${++opened}`, chat: CHAT }))
    own.events.subscribe(() => {
      const type = own.events.get()?.type
      if (type === 'classes' || type === 'styled') pending.set(pending.get() + (type === 'classes' ? 1 : -1))
      if (type === 'lost') pending.set(0)
    })
    Object.assign(main.style, { width: `${width}px`, height: height === undefined ? '' : `${height}px` })
    own.layout.set(height === undefined ? 'fit' : 'fill')
    const hide = showCard(own, main)
    remove = () => {
      hide()
      own.close()
    }
  },

  async run(source) {
    let ran: Ran | undefined
    let isLost = false
    card.setSource(source)
    await until([card.events, card.view], () => {
      const event = card.events.get()
      if (event?.type === 'ran') ran = event
      const { settled, unavailable } = card.view.get()
      if (source.phase !== 'streaming') return settled || unavailable !== undefined
      isLost = event?.type === 'lost'
      return isLost || unavailable !== undefined || (event?.type === 'done' && event.source === source)
    })
    if (isLost) throw new Error('its frame stopped answering')
    return ran
  },

  async styled() {
    const waits = styling.get() > 0
    await until([styling], () => styling.get() <= 0)
    return waits
  },

  look: job => inspect(host, { ...job, chat: CHAT }, theme.get()),

  setHeight: height => void (main.style.height = `${height}px`),

  status() {
    const { fault, unavailable } = card.view.get()
    return { fault, unavailable, height: main.querySelector('iframe')?.clientHeight ?? 0, unanswered: [...unanswered] }
  },
}
Object.assign(globalThis, { liveUiInspect })
