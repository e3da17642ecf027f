// A few words about a control, on hover or focus.
import * as Primitive from '@radix-ui/react-tooltip'
import { createContext, use, type ComponentProps, type ReactNode } from 'react'
import { css, FADE_IN } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-tooltip-content {
  z-index: 50; max-width: min(20rem, 100vw - 16px); padding: 3px 8px; border-radius: var(--dsw-radius-sm); background-color: var(--dsw-alias-tooltip-bg);
  color: var(--dsw-alias-toast-label); font-size: 0.8125rem; line-height: 1.25rem; --color-muted-foreground: #cfd3d6; ${FADE_IN}
}
`)

const HasProvider = createContext(false)
const Content = part(Primitive.Content, 'tooltip-content', { sideOffset: 4, collisionPadding: 4 })

export { TooltipTrigger } from '@radix-ui/react-tooltip'

export const TooltipProvider = (props: Primitive.TooltipProviderProps): ReactNode => (
  <HasProvider value>
    <Primitive.Provider delayDuration={200} {...props} />
  </HasProvider>
)

/** Radix throws without a provider, which in an app would stand above the card. */
export function Tooltip(props: Primitive.TooltipProps): ReactNode {
  const tooltip = <Primitive.Root {...props} />
  return use(HasProvider) ? tooltip : <TooltipProvider>{tooltip}</TooltipProvider>
}

export const TooltipContent = (props: ComponentProps<typeof Content>): ReactNode => (
  <Primitive.Portal>
    <Content {...props} />
  </Primitive.Portal>
)
