// A throwaway dsh with the packed plugin installed and a scripted model, not yet started.
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { inject } from 'vitest'
import { filled } from '../../scripts/dsh/cache.ts'
import { createHost, modelEnv } from '../../scripts/dsh/host.ts'
import type { SettingsValues } from '../../src/contract/settings.ts'
import { startModel } from './script.ts'

export interface InstallOptions {
  /** The profiles that get the plugin. `web`, unless given. */
  readonly profiles?: readonly string[]
  /** `cdn` is `off` unless given. */
  readonly settings?: { readonly [Key in keyof SettingsValues]?: unknown }
  /** More rows for each profile's cordis.patch.yml. */
  readonly patch?: readonly object[]
  /** More plugins to add to each profile: packed files or folders. */
  readonly plugins?: readonly string[]
  /** Such as DSH_PERMISSION_MODE or DSH_TOOLS_MODE. */
  readonly env?: NodeJS.ProcessEnv
}

const COPY = { recursive: true, verbatimSymlinks: true }

/** `dsh plugin add` runs once for each profile in a run. Every home gets a copy of what it made. */
function installedProfile(profile: string) {
  return filled(join(inject('runFolder'), profile), async draft => {
    const host = createHost(inject('dsh'), {})
    try {
      await host.addPlugin(inject('plugin'), profile)
      await cp(join(host.home, 'profiles', profile), draft, COPY)
    } finally {
      await host.dispose()
    }
  })
}

export async function install({ profiles = ['web'], settings, patch = [], plugins = [], env }: InstallOptions = {}) {
  const model = await startModel()
  const host = createHost(inject('dsh'), { ...modelEnv(model.url), ...env })
  async function close() {
    await host.dispose()
    await model.stop()
  }
  try {
    for (const profile of profiles) {
      await cp(await installedProfile(profile), join(host.home, 'profiles', profile), COPY)
      for (const plugin of plugins) await host.addPlugin(plugin, profile)
      host.patch([{ id: 'live-ui', config: { cdn: 'off', ...settings } }, ...patch], profile)
    }
  } catch (error) {
    await close()
    throw error
  }
  return { host, model, close }
}
