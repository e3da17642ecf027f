// The page's way to change a setting. It goes through the host, which decides who may, and where it is stored.
import * as Context from 'effect/Context'
import type { SettingsValues } from '../../contract/settings.ts'
import type { Store } from '../../utils/store.ts'

export class SettingsEditor extends Context.Tag('dsh-live-ui/SettingsEditor')<
  SettingsEditor,
  {
    readonly writable: Store<boolean>
    /** Resolves to whether the host took the value. */
    readonly set: <Key extends keyof SettingsValues>(key: Key, value: SettingsValues[Key]) => Promise<boolean>
  }
>() {}
