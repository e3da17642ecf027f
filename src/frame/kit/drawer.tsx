// A sheet that opens from the bottom. It closes by its button, Escape or the backdrop, not by dragging.
import type { DialogProps } from '@radix-ui/react-dialog'
import { createContext, use, type ReactNode } from 'react'
import { Sheet, SheetContent, type SheetContentProps } from './sheet.tsx'

export {
  SheetClose as DrawerClose,
  SheetDescription as DrawerDescription,
  SheetFooter as DrawerFooter,
  SheetHeader as DrawerHeader,
  SheetOverlay as DrawerOverlay,
  SheetPortal as DrawerPortal,
  SheetTitle as DrawerTitle,
  SheetTrigger as DrawerTrigger,
} from './sheet.tsx'

const Side = createContext<SheetContentProps['side']>('bottom')

export const Drawer = ({
  direction = 'bottom',
  ...props
}: DialogProps & { direction?: SheetContentProps['side'] }): ReactNode => (
  <Side value={direction}>
    <Sheet {...props} />
  </Side>
)

export const DrawerContent = (props: SheetContentProps): ReactNode => <SheetContent side={use(Side)} {...props} />
