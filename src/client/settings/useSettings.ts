// The settings in force, with the reader's changes laid over them until the node half has them too.
import { useEffect, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { type HostStatus, WatchStatus } from '../../contract/calls/settings.ts'
import type { SettingsValues } from '../../contract/settings.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'

export type Key = keyof SettingsValues
export type Save = <K extends Key>(key: K, value: SettingsValues[K]) => Promise<boolean>

export interface SettingsView {
  /** Undefined until the node half has answered, and while it cannot be reached. */
  readonly status?: HostStatus
  readonly unreachable: boolean
  /** The setting whose last change the host did not take. */
  readonly refused?: Key
  readonly change: <K extends Key>(key: K, value: SettingsValues[K]) => void
}

export function useSettings(call: Call, save: Save | undefined): SettingsView {
  const [status, setStatus] = useState<HostStatus | 'unreachable'>()
  const [unsaved, setUnsaved] = useState<Partial<SettingsValues>>({})
  const [refused, setRefused] = useState<Key>()

  useEffect(() => keepWatching(call, WatchStatus, {}, { onPiece: setStatus, onFailure: () => setStatus('unreachable') }), [call])

  const known = status === 'unreachable' ? undefined : status
  const forget = (key: Key): void => setUnsaved(({ [key]: _settled, ...others }) => others)
  const settled = (Object.keys(unsaved) as Key[]).find(key => known && String(unsaved[key]) === String(known.values[key]))
  if (settled) forget(settled)

  const change: SettingsView['change'] = async (key, value) => {
    setRefused(undefined)
    setUnsaved(others => ({ ...others, [key]: value }))
    if (await save?.(key, value)) return
    forget(key)
    setRefused(key)
  }
  const shown = known && { ...known, values: { ...known.values, ...unsaved } }
  return { status: shown, unreachable: status === 'unreachable', refused, change }
}
