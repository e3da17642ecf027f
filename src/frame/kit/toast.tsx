// The button in one of shadcn's older toasts.
import type { ReactNode } from 'react'
import { Button, type ButtonProps } from './button.tsx'

export { toast, useToast } from './use-toast.tsx'

export const ToastAction = ({ altText, ...props }: ButtonProps & { altText?: string }): ReactNode => (
  <Button variant="outline" size="sm" title={altText} style={{ marginInlineStart: 'auto' }} {...props} />
)
