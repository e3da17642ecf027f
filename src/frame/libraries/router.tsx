// react-router for a frame that has no address and no history of its own: every router keeps its location in memory.
import type { ReactNode } from 'react'
import { createMemoryRouter, MemoryRouter, type DataRouter } from 'react-router-dom'

export * from 'react-router-dom'
export { Link, Navigate, NavLink, Routes, useLocation, useNavigate, useSearchParams } from './router/implicit.tsx'

/** There is no address for a `basename` to be part of, so it is dropped. */
export function BrowserRouter({ children }: { children?: ReactNode }): ReactNode {
  return <MemoryRouter>{children}</MemoryRouter>
}

let newest: DataRouter | undefined

/** A card's module can run again, as when a canvas is edited. The new router starts where the reader was. */
export const createBrowserRouter: typeof createMemoryRouter = (routes, options) =>
  (newest = createMemoryRouter(routes, { ...options, basename: undefined, initialEntries: [newest?.state.location ?? '/'] }))

export { BrowserRouter as HashRouter, createBrowserRouter as createHashRouter }
