// Checks that the agent preset which new chats get lets the plugin's prompt through.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { asText, dig, readData } from './files.ts'
import type { Problem } from './problem.ts'
import { type Profile, type Row, rowsIn } from './profile.ts'

/** The one that dsh ships with such a persona. Older hosts keep it where only they can read it. */
const SHIPPED = 'minimal'

/** A complete persona replaces the whole system prompt, the plugin's section included. */
const dropsPrompt = (rows: readonly Row[]): boolean =>
  rows.some(row => row.disabled !== true && String(row.name).endsWith('/dsh-persona') && dig(row, 'config', 'complete') === true)

/** Whether each preset drops the prompt. Newer hosts declare presets as rows, and older ones as folders. */
function presets(home: string, rows: readonly Row[]): Map<string, boolean> {
  const found = new Map([[SHIPPED, true]])
  const folder = join(home, '.agent-presets')
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    found.set(id, dropsPrompt(rowsIn(readData(join(folder, id, 'agent.cordis.yml')).data)))
  }
  for (const { config } of rows) {
    const [id, plugins] = [asText(dig(config, 'id')), dig(config, 'plugins')]
    if (id !== undefined && plugins !== undefined) found.set(id, dropsPrompt(rowsIn(plugins)))
  }
  return found
}

function defaultPreset(home: string, rows: readonly Row[]): string | undefined {
  const config = (id: string): unknown => rows.find(row => row.id === id)?.config
  const registry = config('agent-preset-registry')
  if (registry !== undefined) return asText(dig(registry, 'selectedDefault') ?? dig(registry, 'default'))
  return asText(
    dig(readData(join(home, 'settings.yaml')).data, 'agent-presets', 'default') ?? dig(config('agent-presets'), 'default'),
  )
}

export function* presetProblems({ home, bundles }: Profile, rows: readonly Row[]): Iterable<Problem> {
  const consequence = 'so the model is not told about cards. One that you dictate still renders.'
  if (dropsPrompt(rows)) {
    const message = `A persona with "complete: true" replaces the whole system prompt, ${consequence}`
    yield { id: 'prompt-dropped', severity: 'warning', message, fix: 'Remove "complete: true" from that row.' }
  }
  // Presets belong to the app that has a page.
  if (bundles.includes('@deepseek-ai/dsh-headless')) return
  const chosen = defaultPreset(home, rows)
  const dropping = Array.from(presets(home, rows)).flatMap(([id, drops]) => (drops ? id : []))
  if (chosen !== undefined && dropping.includes(chosen)) {
    const message = `New chats get the preset "${chosen}", which replaces the whole system prompt, ${consequence}`
    yield {
      id: 'prompt-dropped',
      severity: 'warning',
      message,
      fix: `In dsh's settings, make another preset the default, such as "standard".`,
    }
  } else if (dropping.length > 0) {
    const message = `In a chat on the preset ${dropping.map(id => `"${id}"`).join(' or ')}, the model is not told about cards.`
    yield { id: 'preset-drops-prompt', severity: 'note', message, fix: 'Use another preset where you want them.' }
  }
}
