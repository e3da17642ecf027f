// dsh-live-ui export: writes a card as one HTML file.
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import * as Layer from 'effect/Layer'
import { EXPORTED_ID } from '../../contract/exported.ts'
import { check } from '../../checker/check.ts'
import { Checker } from '../../node/Checker.ts'
import { printable } from '../../checker/format.ts'
import { exportHtml } from '../../node/export/html.ts'
import * as Cdn from '../../node/packages/Cdn.ts'
import * as Stores from '../../node/stores/Stores.ts'
import { Home } from '../../services/host/Home.ts'
import { CARD_OPTION, chooseCard } from '../chooseCard.ts'
import { cacheFolder, CDN_OPTION, cdnOf } from '../options.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type Command, defineCommand, EXIT } from '../command.ts'
import { writeOutput } from '../output.ts'

const isExport = (path: string): Promise<boolean> =>
  readFile(path, 'utf8').then(
    text => text.startsWith('<!doctype html>') && text.includes(`<script type="application/json" id="${EXPORTED_ID}">`),
    () => false,
  )

export const command: Command = defineCommand({
  operands: '<file>',
  description: `Writes a card as one HTML file that opens from disk with no network: the same file
that the Export HTML button gives. A card with an error is not exported, and the exit code is 1.

Without --out, the file is named after the card, and replaces only an earlier export.`,
  options: {
    out: { value: 'FILE', short: 'o', help: 'Where to write it; "-" for standard output' },
    ...CARD_OPTION,
    ...CDN_OPTION,
  },
  async run(operands, values) {
    const cdn = cdnOf(values.cdn)
    const card = await chooseCard(operands, values.card, 'export')
    const packages = Cdn.layer.pipe(Layer.provide(Stores.layer), Layer.provide(Layer.succeed(Home, { folder: cacheFolder() })))
    const checker = Layer.succeed(Checker, {
      add: () => Effect.void,
      findings: source => Effect.sync(() => check(source, true).findings),
    })
    const result = await Effect.runPromise(Effect.either(Effect.provide(exportHtml(card.source, [], cdn), [packages, checker])))
    if (Either.isLeft(result)) {
      const message = printable(`${card.name}: ${result.left.message}`)
      if (result.left.code !== 'EXPORT_BROKEN') throw new CannotRun(message)
      console.error(message)
      return EXIT.findings
    }
    const { name, html } = result.right
    const out = values.out ?? name
    if (out === '-') {
      process.stdout.write(html)
      return EXIT.clean
    }
    const mayReplace = values.out !== undefined && /\.html?$/i.test(out)
    if (existsSync(out) && !mayReplace && !(await isExport(out)))
      throw new CannotRun(`${out} exists, and is not an earlier export. Name another file with --out.`)
    await writeOutput(out, html)
    console.log(`Wrote ${printable(out)} (${Math.round(Buffer.byteLength(html) / 1024)} KB).`)
    return EXIT.clean
  },
})
