// Looking at a card is harmless. A frame holds its calls with effects until the reader uses the card, chooses Continue in
// the bar, or the card has a pass because it has just been written.
import { denied } from '../../contract/errors.ts'
import type { Request } from './pageCalls.ts'
import type { RequestContext } from './requests.ts'

const SCOPE = 'resume'
const TITLE = {
  en: 'Paused, so that looking changes nothing. This card wants to:',
  zh: '已暂停，查看不会改动任何内容。这张卡片想要：',
}

export interface Looking {
  /** Resolves when the call may go on. It rejects if the reader chooses Skip. */
  readonly pass: (request: Request, subject: string) => Promise<void>
  /** The frame says that the reader has used the card. That counts only if the browser saw a gesture too. */
  readonly onActed: () => void
}

export function watchLooking({ authority, gate, sandbox, language, signal, holdsRevisits }: RequestContext): Looking {
  let isLooking = holdsRevisits === true

  function resume(): void {
    isLooking = false
    authority.answer(SCOPE, true)
  }

  const onActed = (): void => void (isLooking && sandbox.hasGesture().then(isReal => isReal && resume()))

  // A frame that has not run the whole source leaves the pass for the next.
  const takePass = (): void => void (gate.get() === 'open' && authority.passes.take() && resume())
  for (const store of [gate, authority.passes.granted]) signal.addEventListener('abort', store.subscribe(takePass))
  takePass()

  return {
    onActed,
    async pass({ info, gesture, signal: cancelled, progress }, subject) {
      if (!isLooking) return
      // A call that follows a click joins the held ones and releases them all, so they run in the order they were made.
      if (gesture !== 'none') onActed()
      progress('paused')
      const question = { kind: 'resume', scope: SCOPE, title: TITLE, text: `${info.label[language.get()]} ${subject}` } as const
      const answer = await authority.ask(question, cancelled)
      cancelled.throwIfAborted()
      if (!answer) throw denied('SKIPPED', 'You chose to skip this.')
      isLooking = false
    },
  }
}
