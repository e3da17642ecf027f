// SettingsEditor over the host's form for the plugin's row. A host has one of the two generations.
import * as Layer from 'effect/Layer'
import { SETTINGS_ID } from '../../../contract/settings.ts'
import { SettingsEditor } from '../../../services/page/SettingsEditor.ts'
import { type HostLayer, optional } from '../optional.ts'

interface HostForm {
  getSnapshot(): { readonly status: string; readonly writable: boolean; readonly value?: Record<string, unknown> }
  subscribe(listener: () => void): () => void
  /** The first generation does not say whether the host took the value. */
  set(key: string, value: unknown): Promise<boolean | undefined>
}

const editorOf = (form: HostForm): Layer.Layer<SettingsEditor> =>
  Layer.succeed(SettingsEditor, {
    writable: {
      get: () => form.getSnapshot().status === 'ready' && form.getSnapshot().writable,
      subscribe: listener => form.subscribe(listener),
    },
    set: (key, value) =>
      form.set(key, value).then(
        taken => taken ?? JSON.stringify(form.getSnapshot().value?.[key]) === JSON.stringify(value),
        () => false,
      ),
  })

export const layers: readonly HostLayer[] = [
  optional(SettingsEditor, ['configForms'], (ctx: { readonly configForms: { get(id: string): HostForm } }) =>
    editorOf(ctx.configForms.get(SETTINGS_ID)),
  ),
  optional(
    SettingsEditor,
    ['settingsScope', 'connection', 'remote'],
    (ctx: { readonly settingsScope: { bind(spec: { namespace: string }): HostForm } }) =>
      editorOf(ctx.settingsScope.bind({ namespace: SETTINGS_ID })),
  ),
]
