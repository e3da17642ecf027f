// The calls that the reader has allowed for good, for one card. The node half is asked each time, so a revocation in any tab counts.
import type { Call } from '../../contract/call.ts'
import {
  isSameCall,
  ListRemembered,
  type RememberedCall,
  type RememberingCard,
  SetRemembered,
} from '../../contract/calls/remembered.ts'
import { createStore, type Store } from '../../utils/store.ts'

export interface Remembered extends Store<readonly RememberedCall[]> {
  readonly refresh: () => Promise<void>
  /** False when the node half cannot say. */
  readonly has: (call: RememberedCall) => Promise<boolean>
  readonly allow: (call: RememberedCall, isAllowed: boolean) => Promise<void>
}

export function createRemembered(ask: Call, { chat, id, canvas }: RememberingCard): Remembered {
  const card = { chat, id, canvas }
  const calls = createStore<readonly RememberedCall[]>([])
  const refresh = async (): Promise<void> => calls.set(await ask(ListRemembered, { card }))
  return {
    ...calls,
    refresh,
    has: call =>
      refresh().then(
        () => calls.get().some(other => isSameCall(other, call)),
        () => false,
      ),
    allow: async (call, isAllowed) => calls.set(await ask(SetRemembered, { card, call, isAllowed })),
  }
}
