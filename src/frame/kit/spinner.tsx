// A sign that something is under way.
import type { ComponentProps, ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part, say } from './shared/part.tsx'

css(`
.kit-spinner {
  display: inline-block; flex: none; width: 1rem; height: 1rem; border: 2px solid color-mix(in srgb, currentColor 25%, transparent);
  border-top-color: currentColor; border-radius: 50%; animation: kit-spinner 0.8s linear infinite;
  @media (prefers-reduced-motion: reduce) { animation-duration: 3s }
}
@keyframes kit-spinner { to { rotate: 1turn } }
`)

const Root = part('span', 'spinner', { role: 'status' })

export const Spinner = (props: ComponentProps<typeof Root>): ReactNode => (
  <Root aria-label={say('Loading', '加载中')} {...props} />
)
