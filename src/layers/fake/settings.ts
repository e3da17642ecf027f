// A fake of Settings that a test can change.
import type * as Context from 'effect/Context'
import { DEFAULT_SETTINGS, type SettingsValues } from '../../contract/settings.ts'
import { createStore } from '../../utils/store.ts'
import type { Settings } from '../../services/host/Settings.ts'

export interface FakeSettings extends Context.Tag.Service<Settings> {
  readonly change: (values: Partial<SettingsValues>) => void
}

/** `cdn` starts as `off`, so that no test reaches the network by accident. */
export function fakeSettings(initial: Partial<SettingsValues> = {}): FakeSettings {
  const { get, set, subscribe } = createStore<SettingsValues>({ ...DEFAULT_SETTINGS, cdn: 'off', ...initial })
  return { get, subscribe, problems: () => [], change: values => set({ ...get(), ...values }) }
}
