// The page's colours and fonts, as they are now.
import * as Context from 'effect/Context'
import type { Store } from '../../utils/store.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'

export class Theme extends Context.Tag('dsh-live-ui/Theme')<Theme, Store<ThemeSnapshot>>() {}
