import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { test, tool } from '../support/host.ts'

test('with the plugin installed, the host answers and runs its own tools', async ({ stage }) => {
  await stage.play(
    tool('write', { file_path: 'sum.txt', content: '6 * 7' }),
    tool('bash', { command: 'echo $(($(cat sum.txt)))', description: 'Multiply' }),
    'Multiplied.',
  )
  await stage.see('Multiplied.')
  expect(readFileSync(stage.file('sum.txt'), 'utf8')).toBe('6 * 7')
  expect(stage.turns.at(-1)?.toolResults.at(-1)).toMatch(/^42/)
})

test('with the plugin installed, the headless profile answers', async ({ ownHost }) => {
  const { host, model } = await ownHost({ profiles: ['headless'] })
  model.script('Headless reply.')
  const { code, stdout, stderr } = await host.headless('say something')
  expect(code, stderr).toBe(0)
  expect(stdout).toContain('Headless reply.')
})
