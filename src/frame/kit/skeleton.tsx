// A grey shape in the place of what is loading.
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-skeleton {
  border-radius: var(--dsw-radius-sm); background-color: var(--dsw-alias-interactive-bg-active);
  @media (prefers-reduced-motion: no-preference) { animation: kit-skeleton 1s ease-in-out infinite alternate }
}
@keyframes kit-skeleton { to { opacity: 0.45 } }
`)

export const Skeleton = part('div', 'skeleton')
