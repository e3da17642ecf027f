// A modal panel along one edge.
import * as Primitive from '@radix-ui/react-dialog'
import type { ComponentProps, ReactNode } from 'react'
import { css, entering, FLOATING } from './shared/css.ts'
import { CloseButton } from './shared/modal.tsx'
import { part } from './shared/part.tsx'

css(`
.kit-sheet-content {
  ${FLOATING} position: fixed; display: flex; flex-direction: column; gap: 16px; padding: 20px; border-radius: 0; overflow-y: auto;
  &:where([data-side='left'], [data-side='right']) { inset-block: 0; width: 80%; max-width: 24rem }
  &:where([data-side='top'], [data-side='bottom']) { inset-inline: 0; max-height: 100% }
  &:where([data-side='left']) { left: 0; --live-enter-x: -24px }
  &:where([data-side='right']) { right: 0; --live-enter-x: 24px }
  &:where([data-side='top']) { top: 0; --live-enter-y: -24px }
  &:where([data-side='bottom']) { bottom: 0; --live-enter-y: 24px }
  ${entering('--live-enter-opacity: 0')}
}
`)

export { Root as Sheet, Close as SheetClose, Portal as SheetPortal, Trigger as SheetTrigger } from '@radix-ui/react-dialog'
export {
  DialogDescription as SheetDescription,
  DialogFooter as SheetFooter,
  DialogHeader as SheetHeader,
  DialogTitle as SheetTitle,
} from './dialog.tsx'
export const SheetOverlay = part(Primitive.Overlay, 'dialog-overlay')

const Content = part(Primitive.Content, 'sheet-content')

export type SheetContentProps = ComponentProps<typeof Content> & {
  side?: 'top' | 'right' | 'bottom' | 'left'
  showCloseButton?: boolean
}

export function SheetContent({ side = 'right', showCloseButton = true, children, ...props }: SheetContentProps): ReactNode {
  return (
    <Primitive.Portal>
      <SheetOverlay />
      <Content data-side={side} {...props}>
        {children}
        {showCloseButton && <CloseButton />}
      </Content>
    </Primitive.Portal>
  )
}
