// A panel that shows while the pointer rests on its trigger.
import * as Primitive from '@radix-ui/react-hover-card'
import type { ComponentProps, ReactNode } from 'react'
import { css, FADE_IN, FLOATING } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`.kit-hover-card-content { ${FLOATING} width: 16rem; max-width: calc(100vw - 16px); padding: 12px; ${FADE_IN} }`)

export { HoverCard, HoverCardTrigger } from '@radix-ui/react-hover-card'

const Content = part(Primitive.Content, 'hover-card-content', { sideOffset: 4, collisionPadding: 8 })

export const HoverCardContent = (props: ComponentProps<typeof Content>): ReactNode => (
  <Primitive.Portal>
    <Content {...props} />
  </Primitive.Portal>
)
