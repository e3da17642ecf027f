// The frame's entry: joins the runtime, packages, looks and $dsh modules, and obeys the page's messages.
// These three wrap the browser's timers, so they come before anything that could keep an unwrapped one.
import { setParked } from './page/drawing.ts'
import { wake } from './page/timers.ts'
import './page/tasks.ts'
import * as ReactDom from 'react-dom'
import * as ReactDomClient from 'react-dom/client'
import * as JsxRuntime from 'react/jsx-runtime'
import type { Run, Start, ToFrame } from '../contract/bridge.ts'
import { FRAME_API, type FrameApi } from '../contract/provided.ts'
import { themeCanvases } from './colours/canvas.ts'
import { createCalls } from './dsh/calls.ts'
import { createPersisted } from './dsh/persisted.ts'
import { createUsePersistedState } from './dsh/state.ts'
import { createLooks } from './looks/index.ts'
import { createRegistry } from './packages/index.ts'
import { watchBlank } from './page/blank.ts'
import { showWorkspaceImages } from './page/images.ts'
import { installPageShims } from './page/shims.ts'
import { handleLinks } from './page/links.ts'
import { explainNetwork } from './page/network.ts'
import { sharePickers } from './page/pickers.ts'
import { watchReader } from './page/reader.ts'
import { isolateScratchCopy } from './page/scratch.ts'
import { reportSound } from './page/sound.ts'
import { installStorage, memoryEntries } from './page/storage.ts'
import { allowWorklets } from './page/worklets.ts'
import { listen, post } from './port.ts'
import { createRuntime } from './runtime/index.ts'
import { installScrolling } from './scrolling/index.ts'
import { createToolHost } from './tools/host.ts'

const DRAWN = 'svg, canvas, img, video, audio, input, select, textarea, button, progress, meter, hr, [style], [class*=bg-]'

function start({ theme, language, layout, network, stored, restored, isScratch }: Start): (message: ToFrame) => void {
  document.documentElement.lang = language
  const root = document.body.appendChild(Object.assign(document.createElement('div'), { id: 'root' }))
  const tools = createToolHost(post, isScratch)
  const reader = watchReader(post)
  const calls = createCalls(post, reader)
  const persisted = createPersisted(post, reader, stored)
  const api: FrameApi = { call: calls.call, stream: calls.stream, usePersistedState: createUsePersistedState(persisted) }
  installStorage('localStorage', { ...persisted, get: persisted.getOnLoad })
  installStorage('sessionStorage', memoryEntries())
  installPageShims(post)
  installScrolling()
  const location = handleLinks(post)
  const takePicked = sharePickers(post)
  showWorkspaceImages(calls)
  explainNetwork(post, network)
  reportSound(post)
  allowWorklets()
  themeCanvases()
  if (isScratch) isolateScratchCopy()

  const looks = createLooks({
    root,
    layout,
    onClasses: names => post({ type: 'classes', names }),
    onHeight: height => post({ type: 'height', height }),
  })
  looks.setTheme(theme)

  const blank = watchBlank(root, post, calls.isWaiting)
  let painted = false
  let setback: string | undefined
  const runtime = createRuntime({
    container: root,
    restored,
    location,
    require: specifier => packages.require(specifier),
    hasEffects: (specifier, name) => packages.hasEffects(specifier, name),
    isCalling: calls.isWaiting,
    onSnapshot: snapshot => post({ type: 'snapshot', snapshot }),
    onStartedFresh: () => post({ type: 'startedFresh' }),
    onFault(fault) {
      tools.noteFault(fault)
      post({ type: 'fault', fault })
    },
    onSetback: message => void (setback = message.slice(0, 300)),
    onCommit() {
      looks.measure()
      blank.look()
      if (painted || !(root.querySelector(DRAWN) || root.innerText.trim())) return
      painted = true
      post({ type: 'painted' })
    },
  })
  const packages = createRegistry({
    react: runtime.react,
    'react/jsx-runtime': JsxRuntime,
    'react-dom': ReactDom,
    'react-dom/client': ReactDomClient,
    [FRAME_API]: api,
  })

  // An error event with no error is the browser's own notice, such as a ResizeObserver's.
  addEventListener('error', event => event.error != null && runtime.report('handler', event.error))
  addEventListener(
    'unhandledrejection',
    event => event.reason?.name !== 'AbortError' && runtime.report('rejection', event.reason),
  )

  async function load({ run, program, complete, packages: bundle, styles }: Run): Promise<void> {
    if (bundle) packages.install(bundle)
    if (styles) looks.addStyles(styles)
    persisted.beginProgram()
    tools.beginProgram(complete)
    const { ok } = await reader.load(complete, async () => {
      const waits = setTimeout(post, 0, { type: 'waits', run })
      const result = await runtime.run(program)
      clearTimeout(waits)
      if (complete && result.ok) persisted.complete()
      return result
    })
    blank.ran(complete && ok)
    post({ type: 'ran', run, ok, why: setback })
    setback = undefined
  }

  return message => {
    switch (message.type) {
      case 'run':
        return void load(message)
      case 'ask':
        return void tools.answer(message)
      case 'holdInput':
        return tools.holdInput(message.on)
      case 'styles':
        return looks.addStyles(message.styles)
      case 'theme':
        return looks.setTheme(message.theme)
      case 'layout':
        return looks.setLayout(message.layout)
      case 'view':
        return looks.setView(message.view)
      case 'picked':
        return takePicked(message.value)
      case 'stored':
        return persisted.receive(message.changes, message.received)
      case 'piece':
      case 'result':
      case 'failure':
        return calls.receive(message)
    }
  }
}

let obey: ((message: ToFrame) => void) | undefined
listen(message => {
  if (message.type === 'ping') post({ type: 'pong' })
  else if (message.type === 'wake') wake(message.again)
  else if (message.type === 'parked') setParked(message.parked)
  else if (message.type === 'start') obey = start(message)
  else obey?.(message)
})
