// Finds the JSX that made a DOM element, without putting anything in the DOM.
// The compiler gives each JSX element a site, which is kept under the element's props object. React keeps that object on the
// fiber, and the fiber on the DOM node:
//
//   <b>Total</b>  →  h("k3f9@120", "b", null, "Total")  →  sites.get(node.__reactFiber$….memoizedProps) === "k3f9@120"

interface Fiber {
  readonly memoizedProps: unknown
  readonly return: Fiber | null
}

const MOST_SITES = 4
const sites = new WeakMap<object, string>()

export const noteSite = (props: object, site: string): void => void sites.set(props, site)

/** What a library made, such as a bar or a node of d3, has the site of the nearest JSX around it. */
function fiberOf(element: Element | null): Fiber | undefined {
  if (!element) return undefined
  const key = Object.keys(element).find(name => name.startsWith('__reactFiber$'))
  return key ? (element as unknown as Record<string, Fiber>)[key] : fiberOf(element.parentElement)
}

/** The nearest first. There are several because an element that was kept in state may come from code that is gone. */
export function sitesOf(element: Element): string[] {
  const found: string[] = []
  for (let fiber = fiberOf(element) ?? null; fiber && found.length < MOST_SITES; fiber = fiber.return) {
    const site = sites.get(fiber.memoizedProps as object)
    if (site !== undefined) found.push(site)
  }
  return found
}
