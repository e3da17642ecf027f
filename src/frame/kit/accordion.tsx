// Sections that fold.
import * as Primitive from '@radix-ui/react-accordion'
import type { ComponentProps, ReactNode } from 'react'
import { css, DISABLED, FADE_IN } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { part } from './shared/part.tsx'

css(`
.kit-accordion-item { border-bottom-width: 1px; &:where(:last-child) { border-bottom-width: 0 } }
.kit-accordion-trigger {
  display: flex; align-items: center; justify-content: space-between; gap: 12px; width: 100%; padding-block: 12px; font-weight: 500; text-align: start;
  ${DISABLED}
}
.kit-accordion-chevron { flex: none; color: var(--color-muted); transition: rotate 0.15s; :where([data-state='open']) > & { rotate: 180deg } }
.kit-accordion-content { padding-bottom: 12px; ${FADE_IN} }
`)

const Root = part(Primitive.Root, 'accordion')
const Trigger = part(Primitive.Trigger, 'accordion-trigger')

/** Radix requires `type`, and cards leave it out. */
export const Accordion = (props: ComponentProps<typeof Root>): ReactNode =>
  props.type === undefined ? <Root collapsible {...(props as object)} type="single" /> : <Root {...props} />

export const AccordionItem = part(Primitive.Item, 'accordion-item')
export const AccordionContent = part(Primitive.Content, 'accordion-content')

export function AccordionTrigger({ children, ...props }: ComponentProps<typeof Trigger>): ReactNode {
  return (
    <Primitive.Header>
      <Trigger {...props}>
        {children}
        <Icon name="down" className="kit-accordion-chevron" />
      </Trigger>
    </Primitive.Header>
  )
}
