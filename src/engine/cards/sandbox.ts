// The two frames around a card. The inner one runs it. The wrapper runs only our script: its CSP, which the inner frame
// inherits, forbids the network and navigation, and it is the witness of the reader's gestures.
import * as Option from 'effect/Option'
import * as Schema from 'effect/Schema'
import { FromFrame, type ToFrame } from '../../contract/bridge.ts'
import { toOrigin } from '../../contract/settings.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'

const FLAGS = 'allow-scripts allow-forms allow-modals allow-downloads allow-pointer-lock'
/** A scratch copy can open no dialog and save no file. */
const SCRATCH_FLAGS = 'allow-scripts allow-forms'
const FEATURES = 'clipboard-write *; autoplay *; fullscreen *'

const INNER = `<!doctype html><meta charset=utf-8><title>Card</title><body><script>
addEventListener('message', function boot({ source, ports, data }) {
  if (source !== parent) return
  removeEventListener('message', boot)
  window.cardPort = ports[0]
  ;(0, eval)(data + '\\n//# sourceURL=dsh-live-ui-frame.js')
})
parent.postMessage('boot', '*')
document.currentScript.remove()
</script>`

// In a shadow root, the inner frame is not among the wrapper's `frames`, so no other card can post to it.
// A second boot is a reload that the card asked for. A second load with no boot is a navigation that the CSP blocked.
const WRAPPER_SCRIPT = `
const inner = document.createElement('iframe')
let given, boots = 0, loads = 0
const paint = scheme => document.documentElement.style.colorScheme = scheme
addEventListener('message', ({ source, ports, data }) => {
  if (source === parent && !given) {
    given = { runtime: data.runtime, card: ports[0], own: ports[1] }
    given.own.onmessage = ({ data }) => {
      if (data === 'gesture') given.own.postMessage(navigator.userActivation?.isActive === true)
      else if (data === 'focus') inner.focus({ preventScroll: true })
      else paint(data)
    }
    paint(data.scheme)
    Object.assign(inner, data.attributes).style = 'position:fixed;inset:0;width:100%;height:100%;border:0'
    inner.onload = () => ++loads > 1 && setTimeout(() => given.own.postMessage('navigated'), 100)
    document.body.attachShadow({ mode: 'open' }).append(inner)
  } else if (given && source === inner.contentWindow && data === 'boot') {
    if (++boots > 1) return given.own.postMessage('reloaded')
    source.postMessage(given.runtime, '*', [given.card])
    given.runtime = ''
  }
})`

/** Only a bare origin may enter the policy, and never the host's own. */
const isForeignOrigin = (origin: string): boolean => toOrigin(origin) === origin && origin !== location.origin

function policy(network: readonly string[]): string {
  const sources = ['data:', 'blob:', ...network.filter(isForeignOrigin)].join(' ')
  return [
    "default-src 'none'",
    // An audio worklet is loaded as a script, from text that the card already has.
    "script-src 'unsafe-inline' 'unsafe-eval' data:",
    "style-src 'unsafe-inline'",
    'worker-src blob:',
    "frame-src 'none'",
    "form-action 'none'",
    "base-uri 'none'",
    ...['img', 'media', 'font', 'connect'].map(kind => `${kind}-src ${sources}`),
  ].join('; ')
}

export interface SandboxOptions {
  readonly runtime: string
  readonly title: string
  readonly scheme: ThemeSnapshot['scheme']
  readonly network: readonly string[]
  readonly isScratch?: boolean
  readonly onMessage: (message: FromFrame) => void
  /** The card's document is gone. */
  readonly onLeft: (how: 'reloaded' | 'navigated') => void
  /** Removes the frames. */
  readonly signal: AbortSignal
}

export interface Sandbox {
  readonly element: HTMLIFrameElement
  /** Messages wait in the port until the frame has started. */
  readonly post: (message: ToFrame) => void
  /** A frame is opaque unless its colour scheme is that of the page around it. */
  readonly setScheme: (scheme: ThemeSnapshot['scheme']) => void
  /** Whether the reader has just clicked or pressed a key in this card. */
  readonly hasGesture: () => Promise<boolean>
  /** Focuses the card's own frame. `element.focus()` would reach only the wrapper. */
  readonly focus: () => void
}

const decode = Schema.decodeUnknownOption(FromFrame)

export function openSandbox(container: HTMLElement, options: SandboxOptions): Sandbox {
  const { runtime, title, scheme, signal } = options
  const card = new MessageChannel()
  const wrapper = new MessageChannel()
  const gestures: ((active: boolean) => void)[] = []
  card.port1.onmessage = ({ data }) => Option.map(decode(data), options.onMessage)
  wrapper.port1.onmessage = ({ data }: MessageEvent<boolean | 'reloaded' | 'navigated'>) =>
    typeof data === 'boolean' ? gestures.shift()?.(data) : options.onLeft(data)

  const attributes = options.isScratch ? { sandbox: SCRATCH_FLAGS, title } : { sandbox: FLAGS, allow: FEATURES, title }
  const element = Object.assign(document.createElement('iframe'), attributes, {
    srcdoc: `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy(options.network)}"><title>Card</title><body><script>${WRAPPER_SCRIPT}</script>`,
  })
  element.style.cssText = `display:block;width:100%;height:100%;border:0;color-scheme:${scheme}`
  let loaded = false
  element.onload = () => {
    // Moving an iframe in the page loads it again, and a port can be given only once.
    if (loaded) return options.onLeft('navigated')
    loaded = true
    const data = { runtime, scheme, attributes: { ...attributes, srcdoc: INNER } }
    element.contentWindow?.postMessage(data, '*', [card.port2, wrapper.port2])
  }
  container.append(element)

  signal.addEventListener('abort', () => {
    element.onload = card.port1.onmessage = wrapper.port1.onmessage = null
    element.remove()
    card.port1.close()
    wrapper.port1.close()
  })

  return {
    element,
    post: message => card.port1.postMessage(message),
    setScheme(next) {
      element.style.colorScheme = next
      wrapper.port1.postMessage(next)
    },
    hasGesture: () =>
      new Promise(resolve => {
        gestures.push(resolve)
        wrapper.port1.postMessage('gesture')
      }),
    focus: () => wrapper.port1.postMessage('focus'),
  }
}
