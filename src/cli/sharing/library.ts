// dsh-live-ui library: the personal library of a dsh home.
import * as Effect from 'effect/Effect'
import { printable } from '../../checker/format.ts'
import type { LibraryItem } from '../../contract/calls/sharing.ts'
import { entryOf, workspacePath } from '../../contract/canvas.ts'
import { bundleOf } from '../../node/sharing/bundle.ts'
import { installCanvas } from '../../node/sharing/install.ts'
import { addToLibrary, listLibrary, readFromLibrary, removeFromLibrary } from '../../node/sharing/library.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { CARD_OPTION, chooseCard } from '../chooseCard.ts'
import { type Command, defineCommand, EXIT, UsageError } from '../command.ts'
import { destinationOf, HOME_OPTION, inHome, WORKSPACE_OPTION } from './home.ts'

const shortKey = ({ key }: LibraryItem): string => key.slice(0, 8)

function lineOf(item: LibraryItem): string {
  const what = item.canvas ? `${item.canvas.id}  ${item.canvas.title}` : `cannot be read: ${item.path}`
  return printable(`${shortKey(item)}  ${new Date(item.addedAt).toLocaleDateString('sv')}  ${what}`)
}

async function chooseItem(home: string | undefined, [name, ...others]: readonly string[]): Promise<LibraryItem> {
  if (name === undefined || others.length > 0) throw new UsageError('Name one item, by its id or its key.')
  const found = (await inHome(home, listLibrary)).filter(item => item.canvas?.id === name || shortKey(item) === name)
  if (found.length === 0) throw new CannotRun(`The library has no item "${name}".`)
  if (found.length > 1) throw new CannotRun(`Several items have that id. Name one by its key:\n${found.map(lineOf).join('\n')}`)
  return found[0]!
}

export const command: Command = defineCommand({
  operands: 'list | add <file> | copy <item> | remove <item>',
  description: `The library that the panel shows: cards and canvases kept in the dsh home, without their
saved values. An item is named by its id, or by the key that "list" prints before it.`,
  options: { ...CARD_OPTION, ...WORKSPACE_OPTION, ...HOME_OPTION },
  async run([action = 'list', ...operands], { card, workspace, home }) {
    if (action === 'list') {
      console.log((await inHome(home, listLibrary)).map(lineOf).join('\n') || 'The library is empty.')
    } else if (action === 'add') {
      const bundle = bundleOf((await chooseCard(operands, card, 'add')).source)
      const isNew = await inHome(home, addToLibrary(bundle))
      console.log(isNew ? `Added ${bundle.id} to the library.` : `The library has ${bundle.id} already.`)
    } else if (action === 'copy') {
      const destination = await destinationOf(workspace)
      const read = readFromLibrary((await chooseItem(home, operands)).key)
      const id = await inHome(
        home,
        Effect.flatMap(read, bundle => installCanvas(bundle, destination)),
      )
      console.log(`Added ${workspacePath(entryOf(id))}.`)
    } else if (action === 'remove') {
      const item = await chooseItem(home, operands)
      await inHome(home, removeFromLibrary(item.key))
      console.log(`Removed ${lineOf(item)}`)
    } else throw new UsageError(`"${action}" is not one of list, add, copy and remove.`)
    return EXIT.clean
  },
})
