// The skill's part on capabilities: what to know about each one on offer, and its card.
import { code, fence, paragraphs, type Situation } from './situation.ts'

export const capabilityRecipes = (situation: Situation): string | false =>
  situation.modules.length > 0 &&
  paragraphs(
    '## Capabilities',
    'A failure is an Error with a `code`, and `denied` when the reader, a setting or the sandbox said no. Show its `message`. Pass a `signal` to anything that a newer run can overtake.',
    ...situation.lessons.map(({ module, summary, advice, example }) =>
      paragraphs(`### ${code(module)}`, advice?.(situation) ?? summary, example !== undefined && fence(example)),
    ),
  )
