// The plugin's section of dsh's own settings page.
import { expect } from 'vitest'
import { Bash, StreamText } from '../support/cardCalls.ts'
import { WatchSettings } from '../../src/contract/calls/settings.ts'
import type { SettingsValues } from '../../src/contract/settings.ts'
import { refusal, soon } from '../support/capabilitySuite.ts'
import { beginChat, directCall } from '../support/directCall.ts'
import { test } from '../support/host.ts'
import { openSettings } from '../support/settings.ts'

test('settings are shown with what is wrong, apply at once, and are kept', async ({ ownStage }) => {
  const stage = await ownStage({
    settings: { web: false, repairRounds: 'many', network: ['https://Example.org/', "x; script-src 'self'"] },
  })
  expect(stage.host.log).toContain('The setting "repairRounds" must be a whole number from 0 to 10, not "many"')
  const chat = await beginChat(stage)
  expect(stage.turns[0]!.system).toContain('$dsh/ai')
  expect(stage.turns[0]!.system).not.toContain('$dsh/web')
  const call = directCall(stage)
  const seen: SettingsValues[] = []
  const watch = refusal(call(WatchSettings, {}, { onPiece: values => seen.push(values) }))

  const section = await openSettings(stage)
  await section.getByText('"many" is not valid for repairRounds').waitFor()
  const origins = section.getByLabel('Allowed origins')
  expect(await origins.inputValue()).toBe('https://example.org')

  await section.getByRole('switch', { name: 'Ask the model' }).click()
  await section.getByLabel('Run commands').selectOption('Always allow')
  await section.getByRole('button', { name: 'Keep it' }).first().click()
  await origins.fill('https://example.org/path')
  await origins.press('Enter')
  await section.getByRole('alert').getByText('Enter origins').waitFor()
  await origins.fill('http://127.0.0.1:9, https://example.org')
  await origins.press('Enter')

  const changed = {
    ai: false,
    exec: 'allow',
    repairRounds: 2,
    network: ['http://127.0.0.1:9', 'https://example.org'],
    cdn: 'off',
  }
  await soon(() => expect(seen.at(-1)).toMatchObject(changed))
  await section.getByText('is not valid').waitFor({ state: 'hidden' })
  expect(await section.getByRole('alert').count()).toBe(0)
  expect(await Promise.race([watch, 'still open'])).toBe('still open')
  expect(await refusal(call(StreamText, { chat, prompt: 'hello' }))).toBe('DISABLED denied')
  expect((await call(Bash, { chat, command: 'echo ran', approved: false })).stdout).toBe('ran\n')
  await section.getByLabel('Automatic repairs').fill('5')
  await stage.page.keyboard.press('Escape')
  await soon(() => expect(seen.at(-1)?.repairRounds).toBe(5))
  changed.repairRounds = 5
  await stage.play('Again.')
  // The current host keeps the earlier prompt in the history, and adds the new one.
  const prompt = stage.turns.at(-1)!.said.findLast(part => part.role === 'system')?.text
  expect(prompt).toContain('$dsh/exec')
  expect(prompt).not.toContain('$dsh/ai')

  await stage.restartHost()
  seen.length = 0
  await soon(async () => {
    void refusal(call(WatchSettings, {}, { onPiece: values => seen.push(values) }))
    expect(seen.at(-1)).toMatchObject(changed)
  })
})
