// A bordered surface with a head, a body and a foot.
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-card { border-width: 1px; border-radius: var(--dsw-radius-lg); background-color: var(--color-card); color: var(--color-card-foreground) }
.kit-card-header {
  display: flex; flex-direction: column; gap: 2px; padding: 16px 16px 12px;
  &:where(:last-child) { padding-bottom: 16px }
  &:where(:has(> .kit-card-action)) { display: grid; grid-template-columns: 1fr auto; column-gap: 12px }
}
.kit-card-action { grid-area: 1 / 2 / span 2; align-self: start }
.kit-card-title { font-size: 1rem; font-weight: 500; line-height: 1.5 }
.kit-card-description { color: var(--color-muted); font-size: 0.875rem }
.kit-card-content, .kit-card-footer { padding: 0 16px 16px; &:where(:first-child) { padding-top: 16px } }
.kit-card-footer { display: flex; align-items: center }
`)

export const Card = part('div', 'card')
export const CardHeader = part('div', 'card-header')
export const CardTitle = part('div', 'card-title')
export const CardDescription = part('div', 'card-description')
export const CardAction = part('div', 'card-action')
export const CardContent = part('div', 'card-content')
export const CardFooter = part('div', 'card-footer')
