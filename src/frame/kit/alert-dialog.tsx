// A modal question that must be answered.
import * as Primitive from '@radix-ui/react-alert-dialog'
import type { ComponentProps, ReactNode } from 'react'
import { buttonVariants, type ButtonLook } from './button.tsx'
import './shared/modal.tsx'
import { part } from './shared/part.tsx'

export { AlertDialog, AlertDialogPortal, AlertDialogTrigger } from '@radix-ui/react-alert-dialog'
export const AlertDialogOverlay = part(Primitive.Overlay, 'dialog-overlay')
export const AlertDialogHeader = part('div', 'dialog-header')
export const AlertDialogFooter = part('div', 'dialog-footer')
export const AlertDialogTitle = part(Primitive.Title, 'dialog-title')
export const AlertDialogDescription = part(Primitive.Description, 'dialog-description')

const Content = part(Primitive.Content, 'dialog-content')

export const AlertDialogContent = (props: ComponentProps<typeof Content>): ReactNode => (
  <Primitive.Portal>
    <AlertDialogOverlay />
    <Content {...props} />
  </Primitive.Portal>
)

type AnswerProps = Primitive.AlertDialogActionProps & ButtonLook

export const AlertDialogAction = ({ variant, size, className, ...props }: AnswerProps): ReactNode => (
  <Primitive.Action className={buttonVariants({ variant, size, className })} {...props} />
)

export const AlertDialogCancel = ({ variant = 'outline', size, className, ...props }: AnswerProps): ReactNode => (
  <Primitive.Cancel className={buttonVariants({ variant, size, className })} {...props} />
)
