// A box that scrolls, with the host's thin scroll bars.
import * as Primitive from '@radix-ui/react-scroll-area'
import type { ComponentProps, ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

// Radix wraps the content in a table, in which `truncate` never cuts. Only an area that scrolls sideways needs that.
css(`
.kit-scroll-area { display: flex; flex-direction: column; overflow: hidden }
.kit-scroll-viewport { flex: 1 1 auto; min-height: 0; border-radius: inherit; &:where(:focus-visible) { outline-offset: -2px } }
.kit-scroll-viewport[style*='overflow: hidden'] > div { display: block !important }
.kit-scroll-bar {
  display: flex; padding: 2px; touch-action: none; user-select: none;
  &:where([data-orientation='vertical']) { width: 10px }
  &:where([data-orientation='horizontal']) { flex-direction: column; height: 10px }
}
.kit-scroll-thumb { flex: 1; border-radius: 999px; background-color: var(--dsw-alias-scrollbar-hover-l2) }
`)

const Root = part(Primitive.Root, 'scroll-area', { type: 'auto' })
const Bar = part(Primitive.Scrollbar, 'scroll-bar')

export const ScrollBar = (props: ComponentProps<typeof Bar>): ReactNode => (
  <Bar {...props}>
    <Primitive.Thumb className="kit-scroll-thumb" />
  </Bar>
)

export function ScrollArea({ children, ...props }: ComponentProps<typeof Root>): ReactNode {
  return (
    <Root {...props}>
      <Primitive.Viewport data-slot="scroll-area-viewport" className="kit-scroll-viewport" tabIndex={0}>
        {children}
      </Primitive.Viewport>
      <ScrollBar />
      <Primitive.Corner />
    </Root>
  )
}
