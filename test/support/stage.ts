// A running host with the plugin, a scripted model and a page, and the verbs that tests use on them.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Browser, Locator, Page } from 'playwright-core'
import { expect } from 'vitest'
import { drawn } from './chat.ts'
import { install, type InstallOptions } from './installed.ts'
import { reply, type Scripted } from './script.ts'
import { nameOf, openUi, type Target, type UiOptions } from './ui.ts'

export type Stage = Awaited<ReturnType<typeof openStage>>

export interface StageOptions extends InstallOptions {
  readonly page?: UiOptions
}

const ALERT = { selector: '[role=alert]:not(:empty)' }

export async function openStage(browser: Browser, options: StageOptions = {}) {
  const { host, model, close } = await install(options)
  const ui = await host
    .start()
    .then(() => openUi(browser, host, options.page))
    .catch(async (error: unknown) => {
      await close()
      throw error
    })
  let chats = 0
  const message = () => `show me (${chats})`

  const stage = {
    browser,
    host,
    model,
    ui,
    page: ui.page,
    /** The chat loop's requests in this test. */
    get turns() {
      return model.turns
    },

    /** Sends a message that the given turns answer, and does not wait for them. */
    async begin(...turns: Scripted[]) {
      model.script(...turns)
      await ui.send(message())
    },
    async finish() {
      await model.drained()
      await ui.idle()
    },
    async play(...turns: Scripted[]) {
      await stage.begin(...turns)
      await stage.finish()
    },
    card: (source: string): Promise<void> => stage.play(reply(source)),

    /** Waits for a visible match in the page or any card. */
    see: (target: Target, timeout?: number) => ui.findInAnyFrame(target, timeout),
    /** There is no visible match now. */
    async absent(target: Target) {
      expect(await ui.findAllInAnyFrame(target), `${nameOf(target)} is visible`).toHaveLength(0)
    },
    /** Waits until there is no visible match. */
    gone: (target: Target) =>
      expect.poll(async () => (await ui.findAllInAnyFrame(target)).length, { timeout: 40_000, message: nameOf(target) }).toBe(0),
    click: async (target: Target) => (await ui.findInAnyFrame(target)).click(),
    style: async (target: Target, property: string) =>
      (await ui.findInAnyFrame(target)).evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property),
    alert: async (timeout?: number) => (await ui.findInAnyFrame(ALERT, timeout)).innerText(),
    noAlert: (): Promise<void> => stage.absent(ALERT),
    /** The last button of that name in the host's page. */
    button: (name: string) => ui.page.getByRole('button', { name, exact: true }).last(),
    /**
     * Says yes in a bar that asks, whose button is disabled at first. A plain click would retry, and each retry scrolls and
     * clicks before the page is drawn again. Chromium sends such a click to the card's frame, if that was there before.
     */
    async agree(name: string, scope: Page | Locator = ui.page) {
      const button = scope.getByRole('button', { name, exact: true, disabled: false }).last()
      await button.hover()
      await drawn(button)
      await button.click()
    },
    /** Chooses an action of the last card in `scope`, from its toolbar or its menu. */
    async act(name: string, scope: Page | Locator = ui.page) {
      const toolbar = scope.getByRole('group', { name: 'Card actions' }).last()
      const icon = toolbar.getByRole('button', { name, exact: true })
      await toolbar.waitFor()
      if (await icon.count()) return icon.click()
      await toolbar.getByRole('button', { name: 'Card menu' }).click()
      await toolbar.getByRole('menuitem', { name, exact: true }).click()
    },

    file: (path: string) => join(host.workspace, path),
    write(path: string, content: string | Uint8Array) {
      mkdirSync(dirname(stage.file(path)), { recursive: true })
      writeFileSync(stage.file(path), content)
    },
    /** Restarts the host on its port. The page is not reloaded. */
    async restartHost(signal?: NodeJS.Signals) {
      await host.stop(signal)
      await host.start({ port: Number(new URL(host.url).port) })
    },
    async restart() {
      await stage.restartHost()
      await ui.reload()
    },

    /** Leaves an empty chat for the next test. The workspace's files stay. */
    async next() {
      model.abandon()
      await stage.finish()
      await ui.page.setViewportSize(ui.viewport)
      await ui.setTheme('light')
      if (await stage.button('Close canvas').isVisible()) await stage.button('Close canvas').click()
      await ui.newChat()
      model.reset(message())
      ui.errors.length = 0
      chats++
    },
    async close() {
      await ui.close()
      await close()
    },
  }
  return stage
}
