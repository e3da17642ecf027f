// The way to the plugin's section of dsh's own settings page.
import { hostName, type Stage } from './host.ts'

export async function openSettings({ page, button }: Stage) {
  if (hostName === 'current') {
    await button('Account menu').click()
    await page.getByRole('menuitem', { name: 'Settings' }).click()
  } else await button('Settings').click()
  await button('Live UI').click()
  return page.getByRole('group', { name: 'Live UI' })
}
