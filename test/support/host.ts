// What a file in test/host imports. Such a file runs once on each host.
//
//   test('…', async ({ stage }) => …)                  a new chat on a host that all files share
//   const test = testWith({ settings: { ai: false } }) the same, on a host shared by the files that give equal options
//   test('…', async ({ ownStage }) => …)               `await ownStage(options)`: a host that the test may change or break
//   test('…', async ({ ownHost }) => …)                `await ownHost({ profiles: ['headless'] })`: installed, not started, no page
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { inject, test as base, type TestContext } from 'vitest'
import { launchChromium } from '../../src/checker/browser/chromium.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { install, type InstallOptions } from './installed.ts'
import { openStage, type Stage, type StageOptions } from './stage.ts'

export { pause } from '../../scripts/dsh/model.ts'
export { sleep, until } from '../../scripts/dsh/wait.ts'
export { fence, reply, tiny, told, tool } from './script.ts'
export type { Stage }

/** `current` or `oldest`. */
export const hostName = inject('hostName')

interface Fixtures {
  browser: Browser
  shared: Map<string, Stage>
  stage: Stage
  ownStage: (options?: StageOptions) => Promise<Stage>
  ownHost: (options?: InstallOptions) => ReturnType<typeof install>
}

/** Whether the test failed. If so, leaves a picture of the page and prints what the page and the host said. */
async function reportFailure(stage: Stage, task: TestContext['task']) {
  if (task.result?.state !== 'fail') return false
  const path = join(PACKAGE_ROOT, 'test-results', `${hostName}-${task.name.replace(/\W+/g, '-').slice(0, 80)}.png`)
  const picture = await stage.page.screenshot({ path, timeout: 10_000 }).then(
    () => path,
    () => 'none, the page did not answer',
  )
  const errors = Array.from(new Set(stage.ui.errors), error => error.slice(0, 400))
  console.error(`Screenshot: ${picture}\nPage errors:\n${errors.join('\n')}\nHost log:\n${stage.host.log.slice(-4000)}`)
  return true
}

// Vitest reads a fixture's needs from its first parameter, so one with none still takes an empty pattern.
/* oxlint-disable no-empty-pattern, react/rules-of-hooks */
export const testWith = (options: StageOptions) =>
  base.extend<Fixtures>({
    browser: [
      async ({}, use) => {
        const browser = await launchChromium()
        await use(browser)
        await browser.close()
      },
      { scope: 'worker' },
    ],
    shared: [
      async ({ browser: _outlivesTheStages }, use) => {
        const shared = new Map<string, Stage>()
        await use(shared)
        await Promise.all(Array.from(shared.values(), stage => stage.close()))
      },
      { scope: 'worker' },
    ],

    async stage({ browser, shared, task }, use) {
      const key = JSON.stringify(options)
      const stage = shared.get(key) ?? (await openStage(browser, options))
      shared.delete(key)
      await use(stage)
      // A stage that a failed test used, or that cannot start a new chat, is not passed on.
      try {
        if (await reportFailure(stage, task)) return
        await stage.next()
        shared.set(key, stage)
      } finally {
        if (!shared.has(key)) await stage.close()
      }
    },

    async ownStage({ browser, task }, use) {
      const opened: Stage[] = []
      await use(async own => {
        const stage = await openStage(browser, own)
        opened.push(stage)
        return stage
      })
      for (const stage of opened) await reportFailure(stage, task).finally(stage.close)
    },

    async ownHost({}, use) {
      const closers: (() => Promise<void>)[] = []
      await use(async own => {
        const installed = await install(own)
        closers.push(installed.close)
        return installed
      })
      for (const close of closers) await close()
    },
  })

export const test = testWith({})
