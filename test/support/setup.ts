// Global set-up of the host projects: installs the host, and packs the plugin once for the whole run.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { TestProject } from 'vitest/node'
import { installHost, type Dsh, type HostName } from '../../scripts/dsh/install.ts'
import { packPlugin } from '../../scripts/dsh/pack.ts'

declare module 'vitest' {
  interface ProvidedContext {
    hostName: HostName
    dsh: Dsh
    /** The packed plugin. */
    plugin: string
    /** Lasts as long as the run. */
    runFolder: string
  }
}

export default async function setup(project: TestProject) {
  const runFolder = mkdtempSync(join(tmpdir(), 'dsh-live-ui-run-'))
  // Each project loads this module anew, so the environment carries the packed file to the next.
  const given = process.env.DSH_LIVE_UI_PACKED
  const plugin = given ? resolve(given) : await packPlugin(runFolder)
  process.env.DSH_LIVE_UI_PACKED = plugin

  project.provide('dsh', await installHost(project.getProvidedContext().hostName))
  project.provide('plugin', plugin)
  project.provide('runFolder', runFolder)
  return () => rmSync(runFolder, { recursive: true, force: true })
}
