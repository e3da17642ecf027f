// Slides that snap into place, by scrolling or by two buttons.
import { createContext, use, useEffect, useState, type ComponentProps, type ReactNode } from 'react'
import { Button, type ButtonProps } from './button.tsx'
import { css } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { part, say } from './shared/part.tsx'

// The buttons lie over the slides: beside them they would be outside a card of full width.
css(`
.kit-carousel { position: relative }
.kit-carousel-content {
  position: relative; display: flex; overflow: auto; scroll-snap-type: both mandatory; scrollbar-width: none;
  &:where([data-orientation='vertical']) { flex-direction: column }
  @media (prefers-reduced-motion: no-preference) { scroll-behavior: smooth }
}
.kit-carousel-item { flex: 0 0 100%; min-width: 0; padding-inline: 4px; scroll-snap-align: start }
.kit-carousel-turn {
  position: absolute; top: calc(50% - 14px);
  &:where([data-by='-1']) { left: 8px }
  &:where([data-by='1']) { right: 8px }
}
`)

/** The part of Embla's API that cards use. */
export interface CarouselApi {
  scrollSnapList(): number[]
  selectedScrollSnap(): number
  scrollTo(index: number): void
  scrollPrev(): void
  scrollNext(): void
  canScrollPrev(): boolean
  canScrollNext(): boolean
  on(event: string, listener: Listener): CarouselApi
  off(event: string, listener: Listener): CarouselApi
}

type Listener = (api: CarouselApi) => void
type Orientation = 'horizontal' | 'vertical'

function createApi(track: HTMLElement, orientation: Orientation, loop: boolean, until: AbortSignal): CarouselApi {
  const isVertical = orientation === 'vertical'
  const listeners = new Set<Listener>()

  function stops(): number[] {
    const end = isVertical ? track.scrollHeight - track.clientHeight : track.scrollWidth - track.clientWidth
    const slides = Array.from(track.children).filter(slide => slide instanceof HTMLElement)
    return [...new Set(slides.map(slide => Math.min(isVertical ? slide.offsetTop : slide.offsetLeft, end)))]
  }

  const api: CarouselApi = {
    scrollSnapList: stops,
    selectedScrollSnap() {
      const distances = stops().map(stop => Math.abs(stop - (isVertical ? track.scrollTop : track.scrollLeft)))
      return distances.indexOf(Math.min(...distances))
    },
    scrollTo(index) {
      const all = stops()
      const stop = loop ? all.at(index % all.length) : all[index]
      if (stop !== undefined) track.scrollTo({ [isVertical ? 'top' : 'left']: stop })
    },
    scrollPrev: () => api.scrollTo(api.selectedScrollSnap() - 1),
    scrollNext: () => api.scrollTo(api.selectedScrollSnap() + 1),
    canScrollPrev: () => loop || api.selectedScrollSnap() > 0,
    canScrollNext: () => loop || api.selectedScrollSnap() < stops().length - 1,
    on(event, listener) {
      if (event === 'select') listeners.add(listener)
      return api
    },
    off(event, listener) {
      if (event === 'select') listeners.delete(listener)
      return api
    },
  }

  let last = ''
  function announce(): void {
    const now = `${api.selectedScrollSnap()} of ${stops().length}`
    if (now !== last) for (const listener of listeners) listener(api)
    last = now
  }
  const slides = new MutationObserver(announce)
  const size = new ResizeObserver(announce)
  slides.observe(track, { childList: true })
  size.observe(track)
  track.addEventListener('scroll', announce, { signal: until })
  until.addEventListener('abort', () => [slides, size].forEach(observer => observer.disconnect()))
  return api
}

interface State {
  readonly orientation: Orientation
  readonly setTrack?: (track: HTMLElement | null) => void
  readonly position?: { api: CarouselApi; back: boolean; forward: boolean }
}

const CarouselState = createContext<State>({ orientation: 'horizontal' })
const Root = part('div', 'carousel', { role: 'group', 'aria-roledescription': 'carousel' })
const Content = part('div', 'carousel-content', { tabIndex: 0 })

type CarouselProps = ComponentProps<typeof Root> & {
  orientation?: Orientation
  opts?: { loop?: boolean }
  setApi?: (api: CarouselApi) => void
}

export function Carousel({ orientation = 'horizontal', opts, setApi, ...props }: CarouselProps): ReactNode {
  const [track, setTrack] = useState<HTMLElement | null>(null)
  const [position, setPosition] = useState<State['position']>()
  const loop = opts?.loop ?? false
  const api = position?.api

  useEffect(() => {
    if (track === null) return undefined
    const life = new AbortController()
    createApi(track, orientation, loop, life.signal).on('select', moved =>
      setPosition({ api: moved, back: moved.canScrollPrev(), forward: moved.canScrollNext() }),
    )
    return () => life.abort()
  }, [track, orientation, loop])

  useEffect(() => {
    if (api) setApi?.(api)
  }, [api, setApi])

  return (
    <CarouselState value={{ orientation, setTrack, position }}>
      <Root {...props} />
    </CarouselState>
  )
}

export function CarouselContent(props: ComponentProps<typeof Content>): ReactNode {
  const { orientation, setTrack } = use(CarouselState)
  return <Content data-orientation={orientation} {...props} ref={setTrack} />
}

export const CarouselItem = part('div', 'carousel-item', { role: 'group', 'aria-roledescription': 'slide' })

function Turn({ by, className, ...props }: ButtonProps & { by: -1 | 1 }): ReactNode {
  const { position } = use(CarouselState)
  return (
    <Button
      type="button"
      variant="secondary"
      size="icon-sm"
      data-by={by}
      className={`kit-carousel-turn ${className ?? ''}`}
      disabled={!(by === 1 ? position?.forward : position?.back)}
      onClick={by === 1 ? position?.api.scrollNext : position?.api.scrollPrev}
      {...props}
    >
      <Icon name={by === 1 ? 'right' : 'left'} />
    </Button>
  )
}

export const CarouselPrevious = (props: ButtonProps): ReactNode => (
  <Turn by={-1} aria-label={say('Previous slide', '上一张')} {...props} />
)
export const CarouselNext = (props: ButtonProps): ReactNode => <Turn by={1} aria-label={say('Next slide', '下一张')} {...props} />
