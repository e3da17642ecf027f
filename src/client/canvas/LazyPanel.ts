// The panel, whose code is loaded when it first opens.
import { withCardHost } from '../cardHost.tsx'

export const Panel = withCardHost(async () => (await import('./Panel.tsx')).Panel)
