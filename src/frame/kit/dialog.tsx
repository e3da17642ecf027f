// A modal window over the card.
import * as Primitive from '@radix-ui/react-dialog'
import type { ComponentProps, ReactNode } from 'react'
import { CloseButton } from './shared/modal.tsx'
import { part } from './shared/part.tsx'

export { Dialog, DialogClose, DialogPortal, DialogTrigger } from '@radix-ui/react-dialog'
export const DialogOverlay = part(Primitive.Overlay, 'dialog-overlay')
export const DialogHeader = part('div', 'dialog-header')
export const DialogFooter = part('div', 'dialog-footer')
export const DialogTitle = part(Primitive.Title, 'dialog-title')
export const DialogDescription = part(Primitive.Description, 'dialog-description')

const Content = part(Primitive.Content, 'dialog-content')

export function DialogContent({
  children,
  showCloseButton = true,
  ...props
}: ComponentProps<typeof Content> & { showCloseButton?: boolean }): ReactNode {
  return (
    <Primitive.Portal>
      <DialogOverlay />
      <Content {...props}>
        {children}
        {showCloseButton && <CloseButton />}
      </Content>
    </Primitive.Portal>
  )
}
