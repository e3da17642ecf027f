// Accepted where shadcn's older toasts ask for it. use-toast.tsx draws them by itself.
export const Toaster = (): null => null
