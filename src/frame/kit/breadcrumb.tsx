// The path to the present page.
import type { ComponentProps, ReactNode } from 'react'
import { css, onTouch } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { part, say } from './shared/part.tsx'

css(`
.kit-breadcrumb-list { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; color: var(--color-muted) }
.kit-breadcrumb-item { display: inline-flex; align-items: center; gap: 6px }
.kit-breadcrumb-link:where(:hover), .kit-breadcrumb-page { color: var(--color-label) }
${onTouch('.kit-breadcrumb-link { display: inline-flex; align-items: center; justify-content: center; min-width: 40px; min-height: 40px }')}
.kit-breadcrumb-separator > :where(svg) { width: 14px; height: 14px }
`)

const Root = part('nav', 'breadcrumb')

export const Breadcrumb = (props: ComponentProps<typeof Root>): ReactNode => (
  <Root aria-label={say('Breadcrumb', '路径')} {...props} />
)
export const BreadcrumbList = part('ol', 'breadcrumb-list')
export const BreadcrumbItem = part('li', 'breadcrumb-item')
export const BreadcrumbLink = part('a', 'breadcrumb-link')
export const BreadcrumbPage = part('span', 'breadcrumb-page', { 'aria-current': 'page' })
export const BreadcrumbSeparator = part('li', 'breadcrumb-separator', { 'aria-hidden': true, children: <Icon name="right" /> })
export const BreadcrumbEllipsis = part('span', 'breadcrumb-ellipsis', { children: <Icon name="more" /> })
