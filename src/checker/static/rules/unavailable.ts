// What an ordinary page has and a card's sandboxed frame does not. Each finding names what to use instead.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import type { Rule } from '../card.ts'
import { inner, isMember, lastName, objectOf } from '../tree.ts'

const STORE = 'Use usePersistedState from "$dsh/state", or localStorage.'

/** Keyed by the way from the window to the feature. */
const INSTEAD = new Map(
  Object.entries({
    indexedDB: STORE,
    'document.cookie': STORE,
    'navigator.serviceWorker': 'Remove it: a card needs no network to load.',
    'navigator.geolocation': 'Let the reader type or choose a place.',
    'navigator.mediaDevices': 'Take a picture or a recording as a file, with FileDrop from "$dsh/ui".',
    'navigator.clipboard.read': 'Read event.clipboardData in onPaste.',
    'navigator.clipboard.readText': 'Read event.clipboardData in onPaste, or let the reader paste into a field.',
    'navigator.share': 'Use CopyButton from "$dsh/ui", or a link with download.',
    'Notification.requestPermission': 'Use toast from "sonner", or a sound.',
    showOpenFilePicker: 'Use FileDrop from "$dsh/ui", or <input type="file">.',
    showDirectoryPicker: 'Read the workspace with "$dsh/fs".',
    showSaveFilePicker: 'Use a link with download, or writeFile from "$dsh/fs".',
  }),
)

const MOST_NAMES = 4

/** `navigator.share` for `window.navigator.share`. Undefined unless it starts at a global. */
function globalPath(path: NodePath, depth = MOST_NAMES): string | undefined {
  const name = lastName(path.node)
  if (name === undefined || depth === 0) return undefined
  if (!isMember(path)) return path.scope.getBinding(name) || !path.isReferencedIdentifier() ? undefined : name
  const owner = globalPath(objectOf(path), depth - 1)
  return owner === 'window' || owner === 'globalThis' ? name : owner && `${owner}.${name}`
}

export const unavailableApis: Rule = function* (module) {
  for (const path of module.all('Identifier', 'MemberExpression', 'OptionalMemberExpression')) {
    const name = globalPath(inner(path))
    const at = path.node.start!
    const fix = INSTEAD.get(name ?? '')
    if (fix) yield { rule: 'unavailable-api', at, message: `${name} does not work in a card's frame.`, fix }
    if (name === 'prompt' && t.isCallExpression(path.parent, { callee: path.node })) {
      const instead = 'Ask with a field in the card, or in a Dialog from "@/components/ui/dialog".'
      yield { rule: 'unavailable-api', at, message: 'dsh Desktop has no prompt().', fix: instead }
    }
  }
}
