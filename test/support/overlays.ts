// Small cards that open something.

const ITEMS = `['one', 'two', 'three', 'four', 'five', 'six']`
export const IMPORTS = `import { useEffect, useState } from 'react'
import * as S from '@/components/ui/select'
import * as M from '@/components/ui/dropdown-menu'
import * as D from '@/components/ui/dialog'
import * as P from '@/components/ui/popover'
import * as W from '@/components/ui/drawer'
import * as H from '@headlessui/react'
import { toast, Toaster } from 'sonner'
function Own({ children }) {
  const [open, setOpen] = useState(false)
  useEffect(() => addEventListener('keydown', () => setOpen(false)), [])
  return <div className="relative"><button onClick={() => setOpen(true)}>open</button>{open && children}</div>
}`

/** Each opens by its only button, shows `#it`, and closes on Escape. */
export const OVERLAYS = {
  select: `<S.Select><S.SelectTrigger /><S.SelectContent id="it">{${ITEMS}.map(item => <S.SelectItem key={item} value={item}>{item}</S.SelectItem>)}</S.SelectContent></S.Select>`,
  menu: `<M.DropdownMenu><M.DropdownMenuTrigger>open</M.DropdownMenuTrigger><M.DropdownMenuContent id="it">{${ITEMS}.map(item => <M.DropdownMenuItem key={item}>{item}</M.DropdownMenuItem>)}</M.DropdownMenuContent></M.DropdownMenu>`,
  headless: `<H.Menu><H.MenuButton>open</H.MenuButton><H.MenuItems anchor="bottom" id="it">{${ITEMS}.map(item => <H.MenuItem as="p" key={item}>{item}</H.MenuItem>)}</H.MenuItems></H.Menu>`,
  dialog:
    '<D.Dialog><D.DialogTrigger>open</D.DialogTrigger><D.DialogContent id="it"><D.DialogTitle className="h-60">x</D.DialogTitle></D.DialogContent></D.Dialog>',
  backdrop:
    '<Own><div className="fixed inset-0 flex items-center justify-center bg-black/50 p-8"><p id="it" className="h-72">x</p></div></Own>',
  absolute: '<Own><p id="it" className="absolute top-full h-40">x</p></Own>',
  corner: '<Own><p id="it" className="fixed bottom-4 right-4 h-20">x</p></Own>',
}
export const TOAST =
  '<Toaster /><button onClick={() => toast(<p id="it" className="h-10">x</p>, { duration: Infinity })}>open</button>'
