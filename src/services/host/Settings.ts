// The plugin's settings, as they are now.
import * as Context from 'effect/Context'
import type { SettingProblem, SettingsValues } from '../../contract/settings.ts'
import type { Store } from '../../utils/store.ts'

/** Always offered. A bad value is replaced by a cautious one and named in `problems`. Read it when acting: it changes live. */
export class Settings extends Context.Tag('dsh-live-ui/Settings')<
  Settings,
  Store<SettingsValues> & { readonly problems: () => readonly SettingProblem[] }
>() {}
