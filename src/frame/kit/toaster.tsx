// Accepted where shadcn's older toasts ask for it. sonner draws them without it.
export const Toaster = (): null => null
