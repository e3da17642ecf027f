import * as fc from 'effect/FastCheck'
import { describe, expect, it } from 'vitest'
import { cardsIn, splitReply } from '../../../src/markdown/fences.ts'

const CODE = 'export default function Card() {\n  return <p>你好</p>\n}'
const fence = (source = CODE, marks = '````', info = 'ui4a/tsx') => `${marks}${info}\n${source}\n${marks}`
const prefixed = (text, by) => text.replace(/^/gm, by)
const shape = (text, phase = 'complete') =>
  splitReply(text, phase).map(part => (part.kind === 'prose' ? part.text.trim() : [part.kind, part.phase, part.source.trim()]))
const card = (source = CODE, phase = 'complete') => ['card', phase, source]

const OWN_FENCE = `/*\n\`\`\`\n*/\nconst a = <pre>\n\`\`\`sh\nls\n\`\`\`\n</pre>\n${CODE}`
const LISTING = '```sh\nls\n```'

const FORMS = {
  taught: [`Here.\n\n${fence()}\n\nDone.`, ['Here.', card(), 'Done.']],
  'three backticks': [fence(CODE, '```'), [card()]],
  tildes: [fence(`// ~~~~~~~~\n${CODE}`, '~~~~'), [card(`// ~~~~~~~~\n${CODE}`)]],
  CRLF: [`Here.\n${fence()}\nDone.`.replaceAll('\n', '\r\n'), ['Here.', card(), 'Done.']],
  'capitals and settings': [fence(CODE, '````', ' UI4A/TSX title="My card" id=a'), [card()]],
  'in a list item': [`1. One\n\n${prefixed(`${fence()}\n\nMore.`, '    ')}\n\n2. Two`, ['1. One', card(), 'More.\n\n2. Two']],
  'on the line of its bullet': [`- ${prefixed(fence(), '  ').trimStart()}`, ['-', card()]],
  'in a quote': [prefixed(`Note\n\n${fence()}`, '> '), ['> Note\n> \n>', card()]],
  'in a nested quote': [prefixed(fence(), '> > '), [card()]],
  'opener glued to prose': [`With \`x\`: ${fence()}`, ['With `x`:', card()]],
  'inside a wider fence': [`${fence(fence(), '``````', 'markdown')}\nDone.`, [card(), 'Done.']],
  'inside a wider card fence': [`${fence(fence(), '`````')}\nDone.`, [card(), 'Done.']],
  'closer glued to code': [`\`\`\`\`ui4a/tsx\n${CODE}\`\`\`\`\nDone.`, [card(), 'Done.']],
  'prose glued to the closer': [`${fence()} Done.`, [card(), 'Done.']],
  'shorter closer': [`\`\`\`\`ui4a/tsx\n${CODE}\n\`\`\`\n\nRun:\n${LISTING}`, [card(), `Run:\n${LISTING}`]],
  'shorter closer, then another card': [`\`\`\`\`ui4a/tsx\n${CODE}\n\`\`\`\nAnd:\n${fence()}`, [card(), 'And:', card()]],
  'no closer': [`\`\`\`\`ui4a/tsx\n${CODE}\n`, [card()]],
  'no closer, then another card': [`\`\`\`\`ui4a/tsx\n${CODE}\n${fence()}`, [card(), card()]],
  'no closer, and fences in the source': [`\`\`\`\`ui4a/tsx\n${OWN_FENCE}`, [card(OWN_FENCE)]],
  'fences in the source': [fence(OWN_FENCE), [card(OWN_FENCE)]],
  'leaked tags': [`\`\`\`\`ui4a/tsx\n${CODE}</parameter>\n</invoke>\n`, [card()]],
  'leaked DSML tags': [fence(`${CODE}\n</｜DSML｜parameter>\n</｜｜DSML｜｜invoke>`), [card()]],
  'tags leaked after the closer': [`${fence()}\n</parameter>\n</invoke>`, [card()]],
  'after a listing that prose left open': [`See ${LISTING}\nAnd:\n${fence()}`, [`See ${LISTING}\nAnd:`, card()]],
  'a runnable listing': [
    `${fence(CODE, '```', 'tsx')}\nDone.`,
    [fence(CODE, '```', 'tsx'), ['listing', 'complete', CODE], 'Done.'],
  ],
}

const PROSE = {
  'followed by words': 'I use a ````ui4a/tsx block for this.\nOK',
  'at the start of a line, followed by words': '````ui4a/tsx is the fence.\nOK',
  'in inline code': 'Write `` ````ui4a/tsx\nconst `` first.',
  'ending a sentence': 'The opener is ````ui4a/tsx\n\nand the rest is code.',
  'quoted in a longer listing': fence(`Write this:\n${fence()}`, '`````', 'markdown'),
  'a listing with no default export': fence('const a = <b />', '```', 'tsx'),
  'a listing that exports data': fence('export default { a: <b /> }', '```', 'jsx'),
  'another language': fence(CODE, '```', 'python'),
}

describe('a finished reply', () => {
  it.each(Object.entries(FORMS))('%s', (_, [text, expected]) => expect(shape(text)).toEqual(expected))
  it.each(Object.entries(PROSE))('no card: %s', (_, text) =>
    expect(splitReply(text, 'complete')).toEqual([{ kind: 'prose', text }]),
  )

  it('leaves the open card of a stopped reply unfinished, and the closed one complete', () => {
    expect(shape(`${fence()}\n\`\`\`\`ui4a/tsx\nexport def`, 'unfinished')).toEqual([card(), card('export def', 'unfinished')])
  })

  it('says where the source starts', () => {
    const text = `Here.\n${fence()}`
    expect(text.slice(cardsIn(text, 'complete')[0].offset)).toMatch(/^export default/)
  })
})

describe('a reply that is still streaming', () => {
  /** At every cut, no card is invented, source never shows as prose, and a card that is complete stays as it is. */
  function expectSteady(text) {
    const final = cardsIn(text, 'complete')
    for (let cut = 0; cut <= text.length; cut++) {
      const cards = cardsIn(text.slice(0, cut), 'streaming')
      expect(cards.length).toBeLessThanOrEqual(final.length)
      for (const [index, early] of cards.entries()) {
        expect(early.offset).toBe(final[index].offset)
        if (early.phase === 'complete') expect(early).toEqual(final[index])
      }
    }
  }

  it.each(Object.entries(FORMS))('%s', (_, [text]) => expectSteady(text))
  it.each(Object.entries(PROSE))('no card: %s', (_, text) => expectSteady(text))

  it('shows neither the opener nor the source as prose', () => {
    for (const name of ['taught', 'CRLF', 'opener glued to prose', 'inside a wider card fence', 'in a list item']) {
      const [text] = FORMS[name]
      for (let cut = 0; cut <= text.length; cut++) {
        const prose = shape(text.slice(0, cut), 'streaming').filter(part => typeof part === 'string')
        expect(prose.join()).not.toMatch(/```|ui4a|export/)
      }
    }
  })

  it('holds a card open until its closer is certain', () => {
    expect(shape(fence(), 'streaming')).toEqual([card(CODE, 'streaming')])
    expect(shape(`${fence()}\n`, 'streaming')).toEqual([card()])
  })

  it('reads any mix of forms the same at every cut', () => {
    const closed = Object.entries(FORMS).filter(([name]) => !/no closer|shorter|leaked tags|left open/.test(name))
    const mixes = fc.array(fc.constantFrom(...closed.map(([, form]) => form)), { minLength: 1, maxLength: 3 })
    const property = fc.property(mixes, forms => {
      const text = forms.map(([part]) => part).join('\n\nThen:\n\n')
      const expected = forms.flatMap(([, parts]) => parts.filter(part => part[0] === 'card').map(part => part[2]))
      expect(cardsIn(text, 'complete').map(found => found.source.trim())).toEqual(expected)
      expectSteady(text)
    })
    fc.assert(property, { seed: 20_261, numRuns: 60 })
  })

  it('never changes a complete card, whatever the text', () => {
    const piece = fc.constantFrom(
      '```',
      '````',
      '~~~',
      '`',
      'ui4a/tsx',
      '````ui4a/tsx\n',
      'tsx',
      '\n',
      '\n',
      '\r\n',
      ' ',
      '> ',
      '- ',
      'const a',
      '}',
      '/*',
    )
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 24, size: 'max' }), pieces => expectSteady(pieces.join(''))),
      { seed: 20_262, numRuns: 1500 },
    )
  })
})
