// A row of toggles, of which one or several are pressed.
import * as Primitive from '@radix-ui/react-toggle-group'
import { createContext, use, type ComponentProps, type ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'
import { toggleVariants, type ToggleLook } from './toggle.tsx'

css(`.kit-toggle-group { display: flex; flex-wrap: wrap; align-items: center; gap: 4px }`)

const Root = part(Primitive.Root, 'toggle-group')
const GroupLook = createContext<ToggleLook>({})

export const ToggleGroup = ({ variant, size, ...props }: ComponentProps<typeof Root> & ToggleLook): ReactNode => (
  <GroupLook value={{ variant, size }}>
    <Root {...props} />
  </GroupLook>
)

export function ToggleGroupItem({
  variant,
  size,
  className,
  ...props
}: ComponentProps<typeof Primitive.Item> & ToggleLook): ReactNode {
  const group = use(GroupLook)
  const look = toggleVariants({ variant: variant ?? group.variant, size: size ?? group.size, className })
  return <Primitive.Item data-slot="toggle-group-item" className={look} {...props} />
}
