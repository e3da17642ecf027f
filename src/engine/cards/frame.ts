// The page's side of one frame: joins its sandbox to the compiler, the stores and the host's calls, until `signal` aborts.
import type { FromFrame } from '../../contract/bridge.ts'
import type { StateSnapshot } from '../../contract/program.ts'
import type { CardSource, Fault } from '../../contract/source.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'
import type { Layout } from '../../contract/styles.ts'
import type { Jobs } from '../worker/protocol.ts'
import type { Activity } from './activity.ts'
import { createAlarm } from './alarm.ts'
import type { Authority, Gate } from './authority.ts'
import type { Suspect } from './elimination.ts'
import type { FrameStore } from './cardStore.ts'
import { startFeed } from './feed.ts'
import type { Remembered } from './remembered.ts'
import { createRequests } from './requests.ts'
import { openSandbox } from './sandbox.ts'
import { createFrameTools, type FrameTools } from './tools.ts'
import { type CardSpec, follow, type Shared, type Toolkit } from './types.ts'
import { createView } from './view.ts'

const MOST_MESSAGE = 2000

/** A source gets a new frame for its packages only once: if it is broken, its last good version may want the earlier ones back. */
const restartedFor = new WeakSet<CardSource>()

/** What a frame tells its card. */
export type FrameEvent =
  | Extract<
      FromFrame,
      { type: 'ran' | 'classes' | 'painted' | 'height' | 'snapshot' | 'startedFresh' | 'blocked' | 'uses' | 'touched' | 'escape' }
    >
  | { readonly type: 'fault'; readonly fault: Fault; readonly source: CardSource }
  | { readonly type: 'done'; readonly source: CardSource }
  /** The CSS for a `classes` event is on its way to the frame. */
  | { readonly type: 'styled' }
  | { readonly type: 'broken'; readonly error: unknown }
  /** The frame is of no more use. With `settings`, its CSP or its packages are out of date. */
  | { readonly type: 'lost'; readonly how: 'reloaded' | 'navigated' | 'settings' | 'hang' | 'flood' }

export interface FrameOptions {
  readonly spec: CardSpec
  readonly container: HTMLElement
  readonly source: Store<CardSource | undefined>
  readonly lastGood: WritableStore<CardSource | undefined>
  readonly layout: Store<Layout>
  readonly restored: StateSnapshot | undefined
  readonly state: FrameStore
  readonly authority: Authority
  readonly activity: Activity
  readonly remembered: Remembered
  readonly suspect: Suspect
  readonly wasUsed: () => boolean
  /** Repeats a request for as long as the host cannot be reached. */
  readonly untilReached: <A>(request: () => Promise<A>) => Promise<A>
  readonly onEvent: (event: FrameEvent) => void
  readonly signal: AbortSignal
}

export interface CardFrame extends Pick<FrameTools, 'ask' | 'holdInput'> {
  readonly element: HTMLIFrameElement
  /** The compiler's jobs for this frame. */
  readonly jobs: Jobs
  /** It has the focus, plays sound or has a call in flight. */
  readonly isBusy: () => boolean
  /** Moves it, still running, into `container`, or with none parks it. False if it could not be kept. */
  readonly moveTo: (container: HTMLElement | undefined) => boolean
}

export function openFrame(shared: Shared, toolkit: Toolkit, options: FrameOptions): CardFrame {
  const { spec, source, layout, state, authority, activity, signal } = options
  const emit = (event: FrameEvent): void => void (signal.aborted || options.onEvent(event))
  const onBroken = (error: unknown): void => emit({ type: 'broken', error })
  const { network } = toolkit.settings.get()
  const { isScratch } = shared
  const language = shared.language.get()
  const jobs = toolkit.engine.open(signal)
  const gate: Gate = createStore<ReturnType<Gate['get']>>('held')
  let storesReceived = 0
  let sounding = false

  const sandbox = openSandbox(options.container, {
    runtime: toolkit.runtime,
    title: spec.canvas ?? (language === 'zh' ? '交互卡片' : 'Interactive card'),
    scheme: shared.theme.get().scheme,
    network,
    isScratch,
    onMessage,
    onLeft: how => emit({ type: 'lost', how }),
    signal,
  })
  const { post } = sandbox
  shared.parking.track(sandbox.element, signal)
  const view = createView(sandbox.element, post, signal)
  const wakeIn = createAlarm(sandbox, options.wasUsed, signal)
  const heard = shared.watchdog.watch(
    { card: options.suspect, ping: () => post({ type: 'ping' }), blame: how => emit({ type: 'lost', how }) },
    signal,
  )
  const { chat, form } = spec
  const requests = createRequests({
    ...shared,
    chat,
    form,
    remembered: options.remembered,
    authority,
    activity,
    gate,
    sandbox,
    signal,
  })

  const started = state.ready.then(() => {
    if (signal.aborted) return
    const theme = shared.theme.get()
    sandbox.setScheme(theme.scheme)
    post({
      type: 'start',
      theme,
      language,
      layout: layout.get(),
      network,
      stored: state.entries(),
      restored: options.restored,
      isScratch,
    })
    signal.addEventListener(
      'abort',
      state.subscribe(changes => post({ type: 'stored', changes, received: storesReceived })),
    )
  })
  const tools = createFrameTools(shared.call, post, started, signal)
  follow(layout, signal, next => post({ type: 'layout', layout: next }))
  follow(shared.theme, signal, theme => {
    sandbox.setScheme(theme.scheme)
    post({ type: 'theme', theme })
  })
  follow(toolkit.settings, signal, next => next.network.join() !== network.join() && emit({ type: 'lost', how: 'settings' }))

  const packages = shared.packages.forFrame(() => {
    const current = source.get()!
    if (restartedFor.has(current)) return
    restartedFor.add(current)
    emit({ type: 'lost', how: 'settings' })
  })
  const feed = startFeed({
    source,
    lastGood: options.lastGood,
    jobs,
    load: wanted => options.untilReached(() => packages.load(wanted, signal)),
    started,
    post,
    // A scratch copy's gate stays held, so its calls with effects wait for ever.
    gate: isScratch ? createStore(gate.get()) : gate,
    onFault(fault, of) {
      emit({ type: 'fault', fault, source: of })
      // The plugin that adds the missing module may yet come.
      if (fault.kind === 'package')
        shared.offers.onChange(() => source.get() === of && emit({ type: 'lost', how: 'settings' }), signal)
    },
    // Behind any fault that is still being located: the worker answers in order.
    onDone: of => void locating.then(() => emit({ type: 'done', source: of })),
    onBroken,
    signal,
  })

  let locating: Promise<void> = Promise.resolve()
  let faulted: CardSource | undefined
  async function onFault({ kind, message, position }: Fault, of: CardSource): Promise<void> {
    const fault = { kind, message: message.slice(0, MOST_MESSAGE), position: position && (await jobs.locate(position)) }
    emit({ type: 'fault', fault, source: of })
  }

  function onMessage(message: FromFrame): void {
    heard(message)
    switch (message.type) {
      case 'waits':
        return feed.waits(message.run)
      case 'ran':
        emit(message)
        return feed.ran(message.run, message.ok)
      case 'fault': {
        if (requests.excuses(message.fault)) return
        const of = feed.running()
        if (of && of !== faulted) locating = onFault(message.fault, (faulted = of)).catch(onBroken)
        return
      }
      case 'classes':
        emit(message)
        return void jobs.style(message.names.join(' ')).then(styles => {
          if (styles) post({ type: 'styles', styles })
          emit({ type: 'styled' })
        }, onBroken)
      case 'store':
        storesReceived++
        return state.write(message.edits)
      case 'call':
      case 'cancel':
      case 'acted':
      case 'open':
        return requests.handle(message)
      case 'pick':
        return void import('./picker.ts')
          .then(({ showPicker }) => showPicker(message, sandbox, signal))
          .catch((error: Error) => activity.notice.set(error.message))
      case 'answer':
        return tools.receive(message)
      case 'sound':
        sounding = message.playing
        return
      case 'wakeIn':
        return wakeIn(message.ms)
      case 'watchView':
        return view.watch(message.on)
      case 'reveal':
        return view.reveal(message)
      case 'pong':
      case 'task':
      case 'dialog':
        return
      default:
        return emit(message)
    }
  }

  return {
    element: sandbox.element,
    jobs,
    ask: tools.ask,
    holdInput: tools.holdInput,
    isBusy: () => sounding || requests.inFlight() > 0 || document.activeElement === sandbox.element,
    moveTo(container) {
      post({ type: 'parked', parked: !container })
      return shared.parking.move(sandbox.element, container)
    },
  }
}
