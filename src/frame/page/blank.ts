// Notices a complete card that runs without error and still shows nothing.
import { LIMITS } from '../../contract/limits.ts'
import type { Post } from '../port.ts'

const ALWAYS_DRAWN = 'svg, canvas, img, video, audio, iframe, input, select, textarea, button, progress, meter, hr'

const hasText = (element: Element): boolean =>
  Array.from(element.childNodes).some(node => node instanceof Text && node.data.trim() !== '')

function draws(element: Element): boolean {
  if (element.matches('style, script')) return false
  const style = getComputedStyle(element)
  if (style.display === 'none') return false
  const isPainted =
    style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none' || style.borderWidth !== '0px'
  const hasPseudo = ['::before', '::after'].some(pseudo => getComputedStyle(element, pseudo).content !== 'none')
  return hasText(element) || isPainted || hasPseudo || element.matches(ALWAYS_DRAWN) || Array.from(element.children).some(draws)
}

export interface BlankWatch {
  /** A program has run. Only a complete one that did not fail is watched. */
  readonly ran: (watched: boolean) => void
  /** Something was committed. A card that has shown anything is not blank, whatever it shows later. */
  readonly look: () => void
}

/** A card may show nothing while it waits for a call, so `isWaiting` puts the verdict off. */
export function watchBlank(root: Element, post: Post, isWaiting: () => boolean): BlankWatch {
  let timer: ReturnType<typeof setTimeout> | undefined

  function look(): void {
    if (timer === undefined) return
    const portals = Array.from(document.body.children).filter(child => child !== root)
    if (hasText(root) || [...root.children, ...portals].some(draws)) stop()
  }

  function stop(): void {
    clearTimeout(timer)
    timer = undefined
  }

  function judge(): void {
    look()
    if (timer === undefined) return
    if (isWaiting()) return void (timer = setTimeout(judge, LIMITS.blankMs))
    stop()
    const message = `The card ran without an error, but showed nothing for ${LIMITS.blankMs / 1000} s. Its root component must return something visible.`
    post({ type: 'fault', fault: { kind: 'blank', message } })
  }

  return {
    look,
    ran(watched) {
      stop()
      if (watched) timer = setTimeout(judge, LIMITS.blankMs)
      look()
    },
  }
}
