// dsh-live-ui share: writes a canvas as one ZIP.
import { existsSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import * as Effect from 'effect/Effect'
import { printable } from '../../checker/format.ts'
import { parseCanvasPath } from '../../contract/canvas.ts'
import { packCanvas } from '../../node/sharing/archive.ts'
import { valuesOf } from '../../contract/calls/sharing.ts'
import { bundleOf } from '../../node/sharing/bundle.ts'
import { StateFiles, type StateOwner } from '../../node/state/StateFiles.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { CARD_OPTION, chooseCard } from '../chooseCard.ts'
import { type Command, defineCommand, EXIT } from '../command.ts'
import { writeOutput } from '../output.ts'
import { HOME_OPTION, inHome } from './home.ts'

async function ownerOf(entry: string): Promise<StateOwner> {
  const found = parseCanvasPath(join(await realpath(dirname(entry)), basename(entry)))
  if (!found) throw new CannotRun(`${entry} is not a canvas in a workspace, so it has no saved values.`)
  return { workspace: await realpath(found.workspace), canvas: found.id }
}

export const command: Command = defineCommand({
  operands: '<file>',
  description: `Writes a canvas, or a card, as one ZIP of its source and a manifest: the same file that
Share gives in the panel. It prints the ZIP's SHA-256, which whoever imports it can check.

Without --out, the file is named after the canvas, and replaces nothing.`,
  options: {
    out: { value: 'FILE', short: 'o', help: 'Where to write it' },
    'with-values': { help: 'Include the values that the canvas has saved' },
    ...CARD_OPTION,
    ...HOME_OPTION,
  },
  async run(operands, values) {
    const card = await chooseCard(operands, values.card, 'share')
    const owner = values['with-values'] ? await ownerOf(card.name) : undefined
    const { name, bytes, sha256, count } = await inHome(
      values.home,
      Effect.gen(function* () {
        const stored = owner ? yield* (yield* StateFiles).read(owner) : []
        return { ...(yield* packCanvas(bundleOf(card.source, valuesOf(stored)))), count: stored.length }
      }),
    )
    const out = values.out ?? name
    if (existsSync(out) && !/\.zip$/i.test(values.out ?? '')) throw new CannotRun(`${out} exists. Name a .zip file with --out.`)
    await writeOutput(out, bytes)
    const saved = `${count || 'no'} saved ${count === 1 ? 'value' : 'values'}`
    console.log(`Wrote ${printable(out)} (${Math.ceil(bytes.length / 1024)} KB), with ${saved}.\nSHA-256: ${sha256}`)
    return EXIT.clean
  },
})
