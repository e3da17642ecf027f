// The skill's part on capabilities: what to know about each one on offer, and its card.
import { code, fence, paragraphs, type Situation } from './situation.ts'

export const capabilityRecipes = (situation: Situation): string | false =>
  situation.modules.length > 0 &&
  paragraphs(
    '## Capabilities',
    'A failure is an Error with a `code`, and `denied` when it was not permitted. Show its message in the card. Pass a `signal` to anything that a newer run can overtake. Calls that have effects wait until your card is complete.',
    ...situation.lessons.map(({ module, summary, advice, example }) =>
      paragraphs(`### ${code(module)}`, advice?.(situation) ?? summary, example !== undefined && fence(example)),
    ),
  )
