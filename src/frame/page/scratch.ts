// A scratch copy runs unseen in the reader's page, so nothing that it does may reach them or their machine.
// What it would have done goes to its console, where the model reads it. The page holds its calls and its stored values.

const wouldHave = (what: string): void => console.info(`[the copy skipped this] ${what}`)
const never = (): Promise<never> => new Promise(() => {})

/** The real focus stays with the reader. The card is told of a pretended one, which keys are sent to. */
function pretendFocus(): void {
  let focused: Element | null = null
  function move(to: Element | null): void {
    const from = focused
    if (from === to) return
    focused = to
    for (const type of ['blur', 'focusout'])
      from?.dispatchEvent(new FocusEvent(type, { bubbles: type !== 'blur', relatedTarget: to }))
    for (const type of ['focus', 'focusin'])
      to?.dispatchEvent(new FocusEvent(type, { bubbles: type !== 'focus', relatedTarget: from }))
  }
  for (const { prototype } of [HTMLElement, SVGElement]) {
    prototype.focus = function (this: Element) {
      move(this)
    }
    prototype.blur = function (this: Element) {
      if (focused === this) move(null)
    }
  }
  Object.defineProperty(document, 'activeElement', { get: () => (focused?.isConnected ? focused : document.body) })
}

function skipDialogs(): void {
  window.alert = message => wouldHave(`alert: ${message}`)
  window.print = () => wouldHave('print')
  window.confirm = message => {
    wouldHave(`confirm, answered with OK: ${message}`)
    return true
  }
  window.prompt = (message, suggestion = '') => {
    wouldHave(`prompt: ${message}`)
    return suggestion
  }
  const clipboard = {
    writeText: async (text: string) => wouldHave(`copy: ${text}`),
    write: async () => wouldHave('copy'),
  }
  Object.defineProperty(navigator, 'clipboard', { value: clipboard })
  Element.prototype.requestFullscreen = async () => wouldHave('full screen')
}

function mute(): void {
  // The sound is made, and goes nowhere.
  Object.defineProperty(AudioContext.prototype, 'destination', {
    get(this: AudioContext) {
      return this.createGain()
    },
  })
  HTMLMediaElement.prototype.play = async () => wouldHave('play')
  if ('speechSynthesis' in window) speechSynthesis.speak = () => wouldHave('speak')
}

/** Where the settings allow an origin, the copy may read from it, but sends nothing that could change it. */
function onlyRead(): void {
  const isRead = (method = 'GET'): boolean => /^(get|head)$/i.test(method)
  const { fetch } = window
  window.fetch = (input, init) => {
    const method = init?.method ?? (input instanceof Request ? input.method : undefined)
    if (isRead(method)) return fetch(input, init)
    wouldHave(`${method} ${input instanceof Request ? input.url : String(input)}`)
    return never()
  }
  const { open } = XMLHttpRequest.prototype
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: [string, string | URL]) {
    if (!isRead(args[0])) this.send = () => wouldHave(`${args[0]} ${String(args[1])}`)
    Reflect.apply(open, this, args)
  }
  WebSocket.prototype.send = () => wouldHave('a message to a socket')
  navigator.sendBeacon = () => true
}

/** Call it after the other shims, and before the card runs. The sandbox of a copy itself forbids downloads. */
export function isolateScratchCopy(): void {
  pretendFocus()
  skipDialogs()
  mute()
  onlyRead()
}
