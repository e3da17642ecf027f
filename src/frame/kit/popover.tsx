// A panel beside its trigger.
import * as Primitive from '@radix-ui/react-popover'
import type { ComponentProps, ReactNode } from 'react'
import { css, FADE_IN, FLOATING } from './shared/css.ts'
import { part, say } from './shared/part.tsx'

css(`
.kit-popover-content { ${FLOATING} width: 18rem; max-width: calc(100vw - 16px); padding: 12px; ${FADE_IN} }
.kit-popover-title { font-weight: 500 }
.kit-popover-description { color: var(--color-muted) }
`)

export { Popover, PopoverAnchor, PopoverClose, PopoverTrigger } from '@radix-ui/react-popover'
export const PopoverHeader = part('div', 'popover-header')
export const PopoverTitle = part('div', 'popover-title')
export const PopoverDescription = part('p', 'popover-description')

const Content = part(Primitive.Content, 'popover-content', { sideOffset: 4, collisionPadding: 8 })

export const PopoverContent = (props: ComponentProps<typeof Content>): ReactNode => (
  <Primitive.Portal>
    <Content aria-label={say('Details', '详情')} {...props} />
  </Primitive.Portal>
)
