// Makes <img src="docs/plot.png"> show a workspace file. It is read with the card's own calls, so the same policy holds.
import type { FrameApi } from '../../contract/provided.ts'
import { createFileWatches } from '../../utils/fileWatches.ts'
import { followFile } from '../../utils/followFile.ts'

const MODULE = '$dsh/fs'
/** An address that fails to load, so that the image shows its `alt` and fires `error`. */
const BROKEN = 'data:,'
/** A watch counts as one of the card's calls under way, so a large gallery follows only this many of its files. */
const MOST_WATCHED = 40
const READS_AT_ONCE = 6
/** How often files that no image shows any more are let go. */
const SWEEP_MS = 5000

interface Picture {
  readonly images: Set<HTMLImageElement>
  readonly stop: AbortController
  url?: string
}

/** A scheme has two letters or more, which leaves C:\plot.png a path. */
const isPath = (source: string): boolean => !/^\s*([a-z][a-z\d+.-]+:|\/\/|#|$)/i.test(source)

/** `my%20plot.png?v=2` as an address means `my plot.png`. */
function asAddress(source: string): string {
  try {
    return decodeURIComponent(source.replace(/[?#].*/s, ''))
  } catch {
    return source
  }
}

export function showWorkspaceImages({ call, stream }: Pick<FrameApi, 'call' | 'stream'>): void {
  const { prototype } = HTMLImageElement
  const { setAttribute, removeAttribute } = Element.prototype
  const watches = createFileWatches((path, options) => stream(MODULE, 'watch', { path }, options) as AsyncIterable<string>)
  const versionOf = (path: string): Promise<string> => call(MODULE, 'version', { path }) as Promise<string>
  const pictures = new Map<string, Picture>()
  const shownBy = new WeakMap<HTMLImageElement, Picture>()
  const lanes = Array.from({ length: READS_AT_ONCE }, () => Promise.resolve())
  let opened = 0
  let lastSweep = 0

  function paint(picture: Picture, url: string): void {
    if (picture.url) URL.revokeObjectURL(picture.url)
    picture.url = url
    for (const image of picture.images) setAttribute.call(image, 'src', url)
  }

  async function load(source: string, picture: Picture, isWatched: boolean): Promise<void> {
    // A file's name may itself hold % ? or #, so the source counts as an address only if there is no such file.
    const isName = asAddress(source) === source || (await versionOf(source).catch(() => '')) !== 'FS_NOT_FOUND'
    const path = isName ? source : asAddress(source)
    // A browser tells every other format by its first bytes.
    const type = /\.svg$/i.test(path) ? 'image/svg+xml' : ''
    await followFile({
      path,
      version: () => versionOf(path),
      read: () => call(MODULE, 'readBytes', { path }) as Promise<Uint8Array<ArrayBuffer>>,
      onRead: bytes => paint(picture, URL.createObjectURL(new Blob([bytes], { type }))),
      onError: () => paint(picture, BROKEN),
      watches: isWatched ? watches : undefined,
      signal: picture.stop.signal,
    })()
  }

  /** An image that is out of the page keeps what it has loaded, and stops following the file. */
  function sweep(): void {
    lastSweep = performance.now()
    for (const [source, picture] of pictures) {
      if (picture.url === undefined) continue
      for (const image of picture.images) if (!image.isConnected && image.complete) picture.images.delete(image)
      if (picture.images.size > 0) continue
      pictures.delete(source)
      picture.stop.abort()
      URL.revokeObjectURL(picture.url)
    }
  }

  function open(source: string): Picture {
    if (performance.now() - lastSweep > SWEEP_MS) sweep()
    const picture: Picture = { images: new Set(), stop: new AbortController() }
    pictures.set(source, picture)
    const isWatched = pictures.size <= MOST_WATCHED
    const lane = opened++ % READS_AT_ONCE
    lanes[lane] = lanes[lane]!.then(() => load(source, picture, isWatched))
    return picture
  }

  function setSource(image: HTMLImageElement, source: string): void {
    shownBy.get(image)?.images.delete(image)
    if (!isPath(source)) return setAttribute.call(image, 'src', source)
    const picture = pictures.get(source) ?? open(source)
    picture.images.add(image)
    shownBy.set(image, picture)
    if (picture.url) setAttribute.call(image, 'src', picture.url)
  }

  // React sets the attribute, and `new Image()` code the property. Neither path must reach the browser, which would fail it at once.
  Object.defineProperty(prototype, 'src', {
    ...Object.getOwnPropertyDescriptor(prototype, 'src'),
    set(this: HTMLImageElement, source: unknown) {
      setSource(this, String(source))
    },
  })
  prototype.setAttribute = function (name, value) {
    if (name === 'src') setSource(this, String(value))
    else setAttribute.call(this, name, value)
  }
  prototype.removeAttribute = function (name) {
    if (name === 'src') shownBy.get(this)?.images.delete(this)
    removeAttribute.call(this, name)
  }

  // An image that came from HTML text passed through neither, and is noticed when it fails.
  function onError(event: Event): void {
    const { target } = event
    if (!(target instanceof HTMLImageElement) || !isPath(target.getAttribute('src') ?? '')) return
    event.stopImmediatePropagation()
    setSource(target, target.getAttribute('src')!)
  }
  addEventListener('error', onError, true)
}
