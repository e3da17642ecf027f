// Links to the pages of a list.
import type { ComponentProps, ReactNode } from 'react'
import { buttonVariants, type ButtonLook } from './button.tsx'
import { css } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { part, say } from './shared/part.tsx'

css(`
.kit-pagination { display: flex; justify-content: center; width: 100% }
.kit-pagination-content { display: flex; flex-wrap: wrap; align-items: center; gap: 4px }
.kit-pagination-ellipsis { display: grid; place-content: center; width: 36px; height: 36px }
`)

const Root = part('nav', 'pagination')

export const Pagination = (props: ComponentProps<typeof Root>): ReactNode => <Root aria-label={say('Pages', '分页')} {...props} />
export const PaginationContent = part('ul', 'pagination-content')
export const PaginationItem = part('li', 'pagination-item')
export const PaginationEllipsis = part('span', 'pagination-ellipsis', { children: <Icon name="more" /> })

type LinkProps = ComponentProps<'a'> & ComponentProps<'button'> & Pick<ButtonLook, 'size'> & { isActive?: boolean }

/** With no `href` it is a button, so that the keyboard reaches it. */
export function PaginationLink({ isActive, size = 'icon', className, ...props }: LinkProps): ReactNode {
  const look = buttonVariants({ variant: isActive ? 'outline' : 'ghost', size, className })
  const shared = { 'aria-current': isActive ? ('page' as const) : undefined, className: look, ...props }
  return props.href === undefined ? <button type="button" {...shared} /> : <a {...shared} />
}

export const PaginationPrevious = ({ children, ...props }: LinkProps): ReactNode => (
  <PaginationLink size="default" {...props}>
    <Icon name="left" />
    {children ?? say('Previous', '上一页')}
  </PaginationLink>
)

export const PaginationNext = ({ children, ...props }: LinkProps): ReactNode => (
  <PaginationLink size="default" {...props}>
    {children ?? say('Next', '下一页')}
    <Icon name="right" />
  </PaginationLink>
)
