// Makes the answers of a trial, for tests of what is measured from them.
import { type Played, score as scorePlayed } from '../../../src/cli/eval/score.ts'
import type { Answer } from '../../../src/contract/probe.ts'

export const answer = (text: string, fields?: Partial<Answer>): Answer => ({
  turn: 0,
  model: 'm',
  ofChat: true,
  taught: true,
  texts: [text],
  calls: [],
  finish: 'stop',
  tokens: { input: 10, output: 1 },
  ...fields,
})

export const score = (answers: readonly Answer[], more?: Partial<Played>) =>
  scorePlayed({ earlier: [], answers, tools: [], canvases: [[]], ...more })

/** The first text answers the request, and the others its follow-ups. */
export const chat = (texts: string[], more?: Partial<Played>) =>
  score(
    texts.map((text, turn) => answer(text, { turn, tokens: { input: 10, output: 10 ** turn } })),
    { canvases: texts.map(() => []), ...more },
  )
