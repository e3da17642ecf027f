// sonner under shadcn's path. The build gives the kit the same sonner as cards get, in the host's colours.
export { toast, Toaster } from 'sonner'
