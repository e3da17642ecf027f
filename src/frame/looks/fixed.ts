// Lays out a dialog, a sheet or a toast as if the visible part of the frame were its window.
import type { Band } from '../../contract/bridge.ts'
import { revealPart } from '../scrolling/chat.ts'
import { GAP, insetsOf, type OpenOverlay, shareAbove, shareOf } from './overlays.ts'
import { capped, type Placed, styleHolder } from './placed.ts'

/** The part of the frame that is in `view`, widened within the frame to at least `least`. */
function bandIn(view: Band, least: number): Band {
  const height = document.documentElement.clientHeight
  const top = Math.max(0, Math.min(view.top, height - least))
  return { top, bottom: Math.min(height, Math.max(view.bottom, top + least)) }
}

/** The element's own styles. They are read before any of ours lie over them. */
function ownStyles(element: HTMLElement): Record<'top' | 'bottom' | 'marginTop' | 'marginBottom' | 'maxHeight', string> {
  const { marginTop, marginBottom, maxHeight } = getComputedStyle(element)
  return { ...insetsOf(element), marginTop, marginBottom, maxHeight }
}

/** Centred content that is too tall would overflow at the top too, where it cannot be scrolled to. */
function safelyAligned(element: Element): Keyframe {
  const { alignItems, alignContent, justifyContent } = getComputedStyle(element)
  const centred = Object.entries({ alignItems, alignContent, justifyContent }).filter(([, value]) => /center|end/.test(value))
  return Object.fromEntries(centred.map(([name, value]) => [name, value.replace(/^(safe )?/, 'safe ')]))
}

function stylesIn(band: Band, { element, placement, room }: OpenOverlay, own: ReturnType<typeof ownStyles>): Keyframe {
  const frame = document.documentElement.clientHeight
  const height = band.bottom - band.top
  const below = frame - band.bottom
  const plus = (length: string, pixels: number): string => `calc(${length} + ${pixels}px)`
  // A percentage is of the frame, and should be of the band.
  const down = band.top - shareOf(own.top) * (frame - height)
  const up = below - shareOf(own.bottom) * (frame - height)
  /** A stack of toasts has no height of its own, and would be clipped. */
  const cap = (most: number): Keyframe => (room > most && element.offsetHeight > 0 ? capped(most, own.maxHeight) : {})

  switch (placement) {
    case 'spanning':
      // Its ground still reaches under a border, so a backdrop covers everything while its content keeps to the band.
      return {
        borderTopWidth: `${band.top}px`,
        borderBottomWidth: `${below}px`,
        borderTopColor: 'transparent',
        borderBottomColor: 'transparent',
        ...(room > height && { overflowY: 'auto', ...safelyAligned(element) }),
      }
    case 'between':
      return { top: plus(own.top, down), bottom: plus(own.bottom, up), ...cap(height - 2 * GAP) }
    case 'bottom':
      return { marginBottom: plus(own.marginBottom, up), ...cap(height - 2 * GAP) }
    default:
      return { marginTop: plus(own.marginTop, down), ...cap(height * (1 - shareAbove(own.top)) - 2 * GAP) }
  }
}

/** `isAsked`: the reader has just opened it, so the chat may scroll to make room for it. */
export function placeFixed(element: HTMLElement, isAsked: boolean): Placed {
  const hold = styleHolder(element)
  /** A label that follows the pointer, or a sprite. */
  const isPassive = (): boolean => element.textContent === '' || getComputedStyle(element).pointerEvents === 'none'
  let own: ReturnType<typeof ownStyles> | undefined
  let isPlacedByCard = false
  let revealedRoom = 0

  return {
    place(overlay, view) {
      if (own === undefined) {
        own = ownStyles(element)
        // One that is level with the view already was put there by the card, at the pointer or by a button.
        const followsPointer = element.style.top !== '' && isPassive()
        isPlacedByCard = overlay.placement === 'top' && (element.offsetTop >= view.top || followsPointer)
      }
      const frame = document.documentElement.clientHeight
      const least = Math.min(overlay.room, view.bottom - view.top, frame)
      const band = bandIn(view, least)
      if (!isPlacedByCard) hold(band.top > 0 || band.bottom < frame ? stylesIn(band, overlay, own) : undefined)

      if (!isAsked || overlay.room <= revealedRoom) return
      const isFirst = revealedRoom === 0
      revealedRoom = overlay.room
      if (isPlacedByCard) {
        if (isFirst && !isPassive()) revealPart(element.getBoundingClientRect())
      } else if (band.top < view.top || band.bottom > view.bottom) revealPart(band)
    },
    release: () => hold(),
  }
}
