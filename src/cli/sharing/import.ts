// dsh-live-ui import: adds a shared canvas to a workspace.
import * as Effect from 'effect/Effect'
import { BUILT_IN_CAPABILITIES } from '../../capabilities/index.ts'
import { printable } from '../../checker/format.ts'
import type { ImportPreview } from '../../contract/calls/sharing.ts'
import { entryOf, workspacePath } from '../../contract/canvas.ts'
import { LIMITS } from '../../contract/limits.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import { freeId, installCanvas } from '../../node/sharing/install.ts'
import { receiveCanvas } from '../../node/sharing/receive.ts'
import { type Command, defineCommand, EXIT, UsageError } from '../command.ts'
import { readBytes, reading } from '../input.ts'
import { destinationOf, HOME_OPTION, inHome, WORKSPACE_OPTION } from './home.ts'

const OFFERED = BUILT_IN_CAPABILITIES.map(({ name, title }) => ({ module: CAPABILITY_PREFIX + name, title }))

function describe({ title, sha256, bundle, reach, leftOut }: Omit<ImportPreview, 'freeId'>): string[] {
  const listed = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${items.join(', ')}`] : []
  const reached = [
    ...reach.capabilities.map(
      ({ title, module, names }) => `${title?.en ?? "Another plugin's module"} (${module}: ${names.join(', ')})`,
    ),
    ...listed('Packages from the CDN', reach.packages),
    ...listed('Web addresses in its source', reach.origins),
    ...listed('Not known, since these files do not compile', reach.unread),
  ]
  return [
    title,
    `SHA-256: ${sha256}`,
    ...listed('Files', Object.keys(bundle.files)),
    `Saved values: ${bundle.values.length || 'none'}`,
    ...listed('Left out', leftOut),
    'What it can reach, going by its imports:',
    ...(reached.length > 0 ? reached : ['Nothing outside its own frame']).map(line => `  ${line}`),
  ]
}

export const command: Command = defineCommand({
  operands: '<ZIP file or https address>',
  description: `Says what a shared canvas holds and can reach, and adds it to a workspace. None of its code
runs until you open it in dsh. If its id is taken, it gets another: nothing is overwritten.`,
  options: {
    sha256: { value: 'HEX', help: 'Refuse a ZIP with any other SHA-256' },
    'dry-run': { help: 'Only say what it holds and can reach' },
    'without-values': { help: 'Leave out the saved values that the ZIP holds' },
    ...WORKSPACE_OPTION,
    ...HOME_OPTION,
  },
  async run([given, ...others], values) {
    if (given === undefined || others.length > 0) throw new UsageError('Name one ZIP file or https address.')
    const destination = await destinationOf(values.workspace)
    const from = /^[a-z][a-z\d+.-]+:\/\//i.test(given) ? given : await reading(given, () => readBytes(given, LIMITS.zipBytes))
    await inHome(
      values.home,
      Effect.gen(function* () {
        const received = yield* receiveCanvas(from, values.sha256, OFFERED)
        console.log(describe(received).map(printable).join('\n'))
        const bundle = values['without-values'] ? { ...received.bundle, values: [] } : received.bundle
        const id = yield* values['dry-run'] ? freeId(destination.workspace, bundle.id) : installCanvas(bundle, destination)
        const renamed = id === bundle.id ? '' : ` The id ${bundle.id} is taken.`
        console.log(`\n${values['dry-run'] ? 'Would add' : 'Added'} ${workspacePath(entryOf(id))}.${renamed}`)
      }),
    )
    return EXIT.clean
  },
})
