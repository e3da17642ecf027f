// Embla in the kit's look: slides that move by a drag, the arrow keys or two buttons.
import useEmblaCarousel, { type UseEmblaCarouselType } from 'embla-carousel-react'
import { createContext, use, useEffect, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'
import { Button, type ButtonProps } from './button.tsx'
import { css, FOCUS_RING, onTouch } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { part, say } from './shared/part.tsx'

// The buttons lie over the slides: beside them they would be outside a card of full width.
css(`
.kit-carousel { position: relative }
.kit-carousel-viewport { max-height: 100%; overflow: hidden; ${FOCUS_RING} }
.kit-carousel-content {
  display: flex; touch-action: pan-y pinch-zoom;
  &:where([data-orientation='vertical']) { flex-direction: column; touch-action: pan-x pinch-zoom }
}
.kit-carousel-item { flex: 0 0 100%; min-width: 0; padding-inline: 4px; &:where([data-orientation='vertical'] > *) { min-height: 0 } }
.kit-carousel-turn {
  position: absolute; top: calc(50% - 14px); ${onTouch('top: calc(50% - 20px)')}
  &:where([data-by='-1']) { left: 8px }
  &:where([data-by='1']) { right: 8px }
}
`)

export type CarouselApi = UseEmblaCarouselType[1]
type Orientation = 'horizontal' | 'vertical'

interface CarouselState {
  readonly orientation: Orientation
  readonly carouselRef: UseEmblaCarouselType[0]
  readonly api: CarouselApi
  readonly canScrollPrev: boolean
  readonly canScrollNext: boolean
  readonly scrollPrev: () => void
  readonly scrollNext: () => void
}

const State = createContext<CarouselState | undefined>(undefined)
const Root = part('div', 'carousel', { role: 'group', 'aria-roledescription': 'carousel' })
const Viewport = part('div', 'carousel-viewport', { tabIndex: 0 })
const Content = part('div', 'carousel-content')

export function useCarousel(): CarouselState {
  const state = use(State)
  if (state === undefined) throw new Error('The parts of a Carousel must be inside <Carousel>.')
  return state
}

type CarouselProps = ComponentProps<typeof Root> & {
  orientation?: Orientation
  opts?: Parameters<typeof useEmblaCarousel>[0]
  plugins?: Parameters<typeof useEmblaCarousel>[1]
  setApi?: (api: CarouselApi) => void
}

export function Carousel({ orientation = 'horizontal', opts, plugins, setApi, ...props }: CarouselProps): ReactNode {
  const [carouselRef, api] = useEmblaCarousel({ axis: orientation === 'vertical' ? 'y' : 'x', ...opts }, plugins)
  const [ends, setEnds] = useState({ canScrollPrev: false, canScrollNext: false })

  useEffect(() => {
    if (api === undefined) return undefined
    const update = (): void => setEnds({ canScrollPrev: api.canScrollPrev(), canScrollNext: api.canScrollNext() })
    update()
    api.on('select', update).on('reInit', update)
    return () => void api.off('select', update).off('reInit', update)
  }, [api])

  useEffect(() => {
    if (api) setApi?.(api)
  }, [api, setApi])

  const moves = { scrollPrev: () => api?.scrollPrev(), scrollNext: () => api?.scrollNext() }
  return (
    <State value={{ orientation, carouselRef, api, ...ends, ...moves }}>
      <Root {...props} />
    </State>
  )
}

export function CarouselContent(props: ComponentProps<typeof Content>): ReactNode {
  const { orientation, carouselRef, scrollPrev, scrollNext } = useCarousel()
  const [back, forward] = orientation === 'vertical' ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight']

  /** Only when the strip itself has the focus: a field on a slide needs its arrow keys. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || ![back, forward].includes(event.key)) return
    event.preventDefault()
    if (event.key === back) scrollPrev()
    else scrollNext()
  }

  return (
    <Viewport ref={carouselRef} onKeyDown={onKeyDown}>
      <Content data-orientation={orientation} {...props} />
    </Viewport>
  )
}

export const CarouselItem = part('div', 'carousel-item', { role: 'group', 'aria-roledescription': 'slide' })

function TurnButton({ by, className, ...props }: ButtonProps & { by: -1 | 1 }): ReactNode {
  const { orientation, canScrollPrev, canScrollNext, scrollPrev, scrollNext } = useCarousel()
  const [back, forward] = orientation === 'vertical' ? (['up', 'down'] as const) : (['left', 'right'] as const)
  return (
    <Button
      type="button"
      variant="secondary"
      size="icon-sm"
      data-by={by}
      className={`kit-carousel-turn ${className ?? ''}`}
      disabled={!(by === 1 ? canScrollNext : canScrollPrev)}
      onClick={by === 1 ? scrollNext : scrollPrev}
      {...props}
    >
      <Icon name={by === 1 ? forward : back} />
    </Button>
  )
}

export const CarouselPrevious = (props: ButtonProps): ReactNode => (
  <TurnButton by={-1} aria-label={say('Previous slide', '上一张')} {...props} />
)
export const CarouselNext = (props: ButtonProps): ReactNode => (
  <TurnButton by={1} aria-label={say('Next slide', '下一张')} {...props} />
)
