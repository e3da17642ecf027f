// Links, routes and hooks outside any router. Models write pages that expect an app's router above them; these share one.
/* oxlint-disable react/rules-of-hooks -- a component is inside a router, or not, for its whole life */
import { useMemo, useSyncExternalStore, type ComponentType, type ReactNode } from 'react'
import * as Router from 'react-router-dom'
import { createStore } from '../../../utils/store.ts'

const history = Router.UNSAFE_createMemoryHistory({ v5Compat: true })
const place = createStore(history.location)
history.listen(({ location }) => place.set(location))

const usePlace = (): Router.Location => useSyncExternalStore(place.subscribe, place.get)

function navigate(to: Router.To | number, { replace, state }: Router.NavigateOptions = {}): void {
  if (typeof to === 'number') history.go(to)
  else history[replace ? 'replace' : 'push'](Router.resolvePath(to, history.location.pathname), state)
}

function routed<Props extends object>(Original: ComponentType<Props>): ComponentType<Props> {
  return function Routed(props): ReactNode {
    if (Router.useInRouterContext()) return <Original {...props} />
    return (
      <Router.Router location={usePlace()} navigator={history}>
        <Original {...props} />
      </Router.Router>
    )
  }
}

export const Link = routed(Router.Link)
export const NavLink = routed(Router.NavLink)
export const Navigate = routed(Router.Navigate)
export const Routes = routed(Router.Routes)

export const useLocation = (): Router.Location => (Router.useInRouterContext() ? Router.useLocation() : usePlace())

export const useNavigate = (): Router.NavigateFunction => (Router.useInRouterContext() ? Router.useNavigate() : navigate)

const setSearchParams: Router.SetURLSearchParams = (next, options) => {
  const params = typeof next === 'function' ? next(new URLSearchParams(history.location.search)) : next
  navigate(`?${Router.createSearchParams(params)}`, options)
}

export const useSearchParams: typeof Router.useSearchParams = initial => {
  if (Router.useInRouterContext()) return Router.useSearchParams(initial)
  const { search } = usePlace()
  return [useMemo(() => Router.createSearchParams(search || initial), [search, initial]), setSearchParams]
}
