// react-router for a frame that has no address and no history of its own: every router keeps its location in memory.
import type { ReactNode } from 'react'
import { createMemoryRouter, MemoryRouter, type RouteObject } from 'react-router-dom'

export * from 'react-router-dom'

/** There is no address for a `basename` to be part of, so it is dropped. */
export function BrowserRouter({ children }: { children?: ReactNode }): ReactNode {
  return <MemoryRouter>{children}</MemoryRouter>
}

export const createBrowserRouter: typeof createMemoryRouter = (routes: RouteObject[], options) =>
  createMemoryRouter(routes, { ...options, basename: undefined })

export { BrowserRouter as HashRouter, createBrowserRouter as createHashRouter }
