// The frame's picture tool: draws the card as it looks now into a PNG.
import { createContext, destroyContext, domToBlob } from 'modern-screenshot'
import type { FrameAccess, FrameTool, PictureRequest } from '../../../contract/frameTools.ts'
import { HIDDEN, type Passwords, passwordsOf } from '../passwords.ts'
import { frameCss, usedProperties } from './styles.ts'

const MOST_ELEMENTS = 20_000
/** How long an image of the card may take to load. */
const IMAGE_MS = 3000
/** Cloning pauses this often, or the page's watchdog would take a large card for one that hangs. */
const SLICE_MS = 50

/** A timer would wait a second in a hidden tab. */
const nextTask = (): Promise<unknown> =>
  new Promise(resolve => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = resolve
    port2.postMessage(null)
  })

/** The clone is drawn from its markup, so what a field holds must become attributes. The library has set `value`. */
function showFieldState(clone: Node): void {
  if (clone instanceof HTMLInputElement) clone.toggleAttribute('checked', clone.checked)
  else if (clone instanceof HTMLTextAreaElement) clone.textContent = clone.getAttribute('value')
  else if (clone instanceof HTMLSelectElement && !clone.multiple)
    for (const option of clone.options) option.toggleAttribute('selected', option.value === clone.getAttribute('value'))
}

function hidePasswords(clone: Node, passwords: Passwords): void {
  if (clone instanceof HTMLInputElement) {
    const value = clone.getAttribute('value') ?? ''
    clone.setAttribute('value', passwords.isPassword(value) ? HIDDEN : passwords.hide(value))
  }
  for (const child of clone.childNodes) if (child instanceof Text) child.data = passwords.hide(child.data)
}

async function takePicture(frame: FrameAccess, request: PictureRequest): Promise<Blob> {
  const html = document.documentElement
  if (document.getElementsByTagName('*').length > MOST_ELEMENTS) throw new Error(`The card has over ${MOST_ELEMENTS} elements.`)
  const whole = { width: html.clientWidth, height: html.scrollHeight }
  const [x, y] = [Math.max(0, request.box?.x ?? 0), Math.max(0, request.box?.y ?? 0)]
  const width = Math.min(request.box?.width ?? Infinity, whole.width - x)
  const height = Math.min(request.box?.height ?? Infinity, whole.height - y)
  if (!(width >= 1 && height >= 1)) throw new Error('The card has no size.')
  const passwords = request.hidePasswords ? passwordsOf(frame) : undefined
  let pausedAt = performance.now()

  const context = await createContext(html, {
    width,
    height,
    scale: Math.min(request.scale, request.longestSide / Math.max(width, height)),
    backgroundColor: request.ground,
    timeout: IMAGE_MS,
    includeStyleProperties: usedProperties(),
    features: { restoreScrollPosition: true, copyScrollbar: false },
    filter: node => node.parentNode !== html || node === document.body,
    async onCloneEachNode(clone) {
      showFieldState(clone)
      if (passwords?.anyTyped) hidePasswords(clone, passwords)
      if (performance.now() - pausedAt < SLICE_MS) return
      await nextTask()
      pausedAt = performance.now()
    },
    // The library has cut the root to the picture's size. It is laid out whole and unscrolled, and moved under the picture.
    onCloneNode(clone) {
      const root = clone as HTMLElement
      const placed = { width: `${whole.width}px`, height: `${whole.height}px`, margin: `${-y}px 0 0 ${-x}px`, overflow: 'hidden' }
      for (const [name, value] of Object.entries(placed)) root.style.setProperty(name, value, 'important')
      root.querySelector('body')?.style.setProperty('transform', 'none')
    },
  })
  // With no window to read default styles from, the library copies every property that it is given.
  context.sandbox = document.createElement('iframe')
  context.svgStyleElement?.append(frameCss())
  try {
    return await domToBlob(context)
  } finally {
    destroyContext(context)
  }
}

const picture: FrameTool<'picture'> = frame => request => takePicture(frame, request)
export default picture
