// Drives dsh's page as a reader would.
import type { Browser, BrowserContextOptions, Frame, Locator, Page } from 'playwright-core'
import type { Host } from '../../scripts/dsh/host.ts'
import { until, within } from '../../scripts/dsh/wait.ts'

export type Target = string | RegExp | { readonly selector: string }
export type Ui = Awaited<ReturnType<typeof openUi>>

export const nameOf = (target: Target) => (typeof target === 'object' && 'selector' in target ? target.selector : String(target))

/** A frame cannot tell that an outer one is hidden, so ask every frame around it. */
async function isShown(frame: Frame): Promise<boolean> {
  const parent = frame.parentFrame()
  return !parent || ((await isShown(parent)) && (await frame.frameElement()).isVisible())
}

/** Visible matches in every frame. A Playwright query counts as a user gesture in each frame that it touches. */
export async function findAllInAnyFrame(page: Page, target: Target): Promise<Locator[]> {
  const perFrame = page.frames().map(async frame => {
    if (!(await isShown(frame))) return []
    const matches = typeof target === 'object' && 'selector' in target ? frame.locator(target.selector) : frame.getByText(target)
    return matches.filter({ visible: true }).all()
  })
  // A frame that is removed, reloading or hung while we look has no matches.
  return (await Promise.all(perFrame.map(found => within('A frame', found, 5000).catch(() => [])))).flat()
}

type Started = Pick<Host, 'url' | 'workspace' | 'opensWorkspace' | 'log'>

const welcomed = new WeakSet<Started>()

export interface UiOptions extends BrowserContextOptions {
  /** Where the page is, if not at the host's own address: behind a proxy, say. */
  readonly url?: string
}

/** Opens a started host in a new browser context, and gets as far as the composer. */
export async function openUi(browser: Browser, host: Started, { url = host.url, ...options }: UiOptions = {}) {
  const viewport = options.viewport ?? { width: 1440, height: 900 }
  const context = await browser.newContext({ locale: 'en-US', colorScheme: 'light', ...options, viewport })
  context.setDefaultTimeout(40_000)
  const page = await context.newPage()
  const errors: string[] = []
  page.on('pageerror', error => errors.push(String(error)))
  page.on('console', message => message.type() === 'error' && errors.push(message.text()))

  const button = (name: string, scope: Page | Locator = page) => scope.getByRole('button', { name, exact: true })
  const composer = page.locator('[data-composer-card]').locator('textarea:enabled:not([readonly]), [contenteditable=true]')

  async function chooseWorkspace() {
    await page.getByRole('textbox', { name: 'Choose workspace' }).click()
    const dialog = page.getByRole('dialog', { name: 'Select Workspace Directory' })
    await button('Edit path', dialog).click()
    const path = dialog.getByRole('textbox', { name: 'Edit path' })
    await path.fill(host.workspace)
    await path.press('Enter')
    await button('Open', dialog).click()
  }

  try {
    await page.goto(url)
    // The welcome notice and the choice of workspace come once for each home.
    if (!welcomed.has(host)) {
      await button('Continue').click()
      if (!host.opensWorkspace) await chooseWorkspace()
      welcomed.add(host)
    }
    await composer.waitFor()
  } catch (error) {
    const shown = await page.locator('body').ariaSnapshot()
    await context.close()
    throw new Error(`Could not reach the composer.\n${errors.join('\n')}\n${shown}\n${host.log}`, { cause: error })
  }

  return {
    page,
    viewport,
    composer,
    /** Uncaught errors and console errors, from the page and its frames. */
    errors,
    findAllInAnyFrame: (target: Target) => findAllInAnyFrame(page, target),
    findInAnyFrame: (target: Target, timeout?: number) =>
      until(`${nameOf(target)} in any frame`, async () => (await findAllInAnyFrame(page, target))[0], timeout),

    async send(text: string) {
      await composer.fill(text)
      await composer.press('Enter')
    },
    /** Waits until the page shows no running turn. */
    idle: () => button('Stop generating').waitFor({ state: 'hidden' }),
    stopGenerating: () => button('Stop generating').click(),

    async newChat() {
      await button('New session').last().click()
      await until('an empty chat', async () => (await page.locator('[data-chat-flow-key]').count()) === 0)
      await composer.waitFor()
    },
    /** The host follows the system's scheme until its own setting is changed. */
    async setTheme(colorScheme: 'light' | 'dark') {
      await page.emulateMedia({ colorScheme })
      await page.waitForFunction(dark => document.body.hasAttribute('data-ds-dark-theme') === dark, colorScheme === 'dark')
    },
    async reload() {
      await page.reload()
      await composer.waitFor()
    },
    close: () => context.close(),
  }
}
