import { diffArrays } from 'diff'
import * as fc from 'effect/FastCheck'
import { describe, expect, it } from 'vitest'
import { splitReply } from '../../../src/markdown/fences.ts'
import { applyPatch } from '../../../src/markdown/patch.ts'
import { nearestLine } from '../../../src/markdown/patch/nearest.ts'
import { block } from '../../support/patches.ts'

const result = (source, patch, whole = true) => {
  const patched = applyPatch(source, patch, whole)
  return 'failure' in patched ? patched.failure.reason : patched.source
}

const CONFLICT = '<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic'

describe('a patch', () => {
  it.each([
    ['part of a line', '<b fill="red" />', block('"red"', '"$&"'), '<b fill="$&" />'],
    ['blocks in order', 'a\nb', `${block('a', 'c')}\n\nThen:\n${block('c\nb', 'd')}`, 'd'],
    ['an exact match before a loose one', 'a \nb\na\nb', block('a\nb', 'c'), 'a \nb\nc'],
    ['other indentation', 'f {\n    a\n      b\n}', block('a\n  b', 'c\n  d\n\ne'), 'f {\n    c\n      d\n\n    e\n}'],
    ['tabs and line ends', '\ta  \r\n\tb\r\nc', block('\n  a\n  b\n', '\n  x\n'), '\tx\r\nc'],
    ['whole lines deleted', 'a\n  b\nc\n', '<<<<<<< SEARCH\nb\n=======\n>>>>>>> REPLACE', 'a\nc\n'],
    ['part of a line deleted', 'a b\nc', '<<<<<<< SEARCH\n b\n=======\n>>>>>>> REPLACE', 'a\nc'],
    ['miscounted markers', 'a', '  <<<<<< search\na\n========\nb\n>>>>>>>> REPLACE ', 'b'],
    ['a conflict in the source', `x\n${CONFLICT}\ny`, block('y', 'z'), `x\n${CONFLICT}\nz`],
    ['a conflict resolved', `x\n${CONFLICT}`, block(CONFLICT, 'ours'), 'x\nours'],
    ['a conflict added', 'x', block('x', CONFLICT), CONFLICT],
    ['a conflict changed', CONFLICT, block(CONFLICT, CONFLICT.replace('theirs', 'b')), CONFLICT.replace('theirs', 'b')],
    ['a block in the source', block('a', 'b'), block(block('a', 'b'), block('a', 'c')), block('a', 'c')],
    ['wider markers', 'a\n>>>>>>> REPLACE', block('>>>>>>> REPLACE', '=======', 9), 'a\n======='],
  ])('applies: %s', (_, source, patch, expected) => expect(result(source, patch)).toBe(expected))

  it.each([
    ['not-found', `${block('a', 'x')}\n${block('missing', 'y')}`],
    ['not-found', '<<<<<<< SEARCH\n=======\nx\n>>>>>>> REPLACE'],
    ['ambiguous', block('b', 'x')],
    ['ambiguous', block('   b', 'x')],
    ['no-blocks', '-a\n+x'],
    ['unclosed', `${block('a', 'x')}\n<<<<<<< SEARCH\nb`],
    ['no-divider', '<<<<<<< SEARCH\na\n>>>>>>> REPLACE'],
    ['stray-marker', block('a', 'x\n>>>>>>> REPLACE\ny')],
  ])('fails whole as %s', (reason, patch) => expect(result('a\nb\nb\n', patch)).toBe(reason))

  it('applies the blocks that have closed while it streams', () => {
    expect(result('a b', `${block('a', 'x')}\n<<<<<<< SEARCH\nb\n=======\ny`, false)).toBe('x b')
    expect(result('a b', `${block('a', 'x')}\`\``, false)).toBe('x b')
  })

  it('knows the nearest lines', () => {
    const source = 'const a = 1\n<Bar dataKey="n" fill="var(--color-chart-1)" radius={4} />\n<p>标题一</p>'
    expect([nearestLine(source, ["fill='var(--color-chart-2)'"]), nearestLine(source, ['<p>标题二</p>'])]).toEqual([1, 2])
  })
})

/** One block for each run of changed lines, with the fewest lines around it that make it match once. */
function makePatch(from: string, to: string): string {
  const lines = from.split('\n')
  const blocks: string[] = []
  const parts = diffArrays(lines.slice(), to.split('\n'))
  for (let at = 0, next = 0; next < parts.length;) {
    if (!parts[next].added && !parts[next].removed) {
      at += parts[next++].count
      continue
    }
    const removed = parts[next].removed ? parts[next++].count : 0
    const added = parts[next]?.added ? parts[next++].value : []
    const text = lines.join('\n')
    for (let around = 0; ; around++) {
      const [before, after] = [lines.slice(Math.max(0, at - around), at), lines.slice(at + removed, at + removed + around)]
      const search = [...before, ...lines.slice(at, at + removed), ...after].join('\n')
      const replace = [...before, ...added, ...after]
      const isOnce = text === search || (search !== '' && text.indexOf(search) === text.lastIndexOf(search))
      if (!isOnce || replace.length === 0 || removed + before.length + after.length === 0) continue
      blocks.push(block(search, replace.join('\n'), /^\s*[<=>]{5}/m.test(from + '\n' + to) ? 12 : 7))
      break
    }
    lines.splice(at, removed, ...added)
    at += added.length
  }
  return blocks.join('\n')
}

const line = fc.oneof(
  fc.constantFrom(
    '',
    'a',
    '  a',
    'b',
    '}',
    '你好',
    '$&',
    '/*',
    '```',
    '```sh',
    '=======',
    '<<<<<<< SEARCH',
    '>>>>>>> REPLACE',
    '<<<<<<< HEAD',
  ),
  fc.stringMatching(/^[a-c <>=/]{0,6}$/),
)
const source = fc.array(line, { minLength: 1, maxLength: 10 }).map(lines => lines.join('\n'))
const pairs = fc.tuple(source, source).filter(([from, to]) => from !== to)

const prefixed = (text, by) => text.replace(/^/gm, by)
const fenced = (body, info = 'ui4a/patch id=a', marks = '````') => `${marks}${info}\n${body}\n${marks}`

const FORMS = {
  taught: body => `Here.\n\n${fenced(body)}\n\nDone.`,
  tildes: body => fenced(body, 'ui4a/patch id=a', '~~~'),
  CRLF: body => `${fenced(body)}\nDone.`.replaceAll('\n', '\r\n'),
  'capitals and settings': body => fenced(body, ' UI4A/Patch title="id=b c" ID="a"'),
  'in a list item': body => `1. One\n\n${prefixed(fenced(body), '    ')}\n\n2. Two`,
  'in a quote': body => prefixed(fenced(body), '> '),
  'opener glued to prose': body => `Now green: ${fenced(body)}`,
  'inside a wider fence': body => `${fenced(fenced(body), 'markdown', '``````')}\nDone.`,
  'closer glued to the marker': body => `\`\`\`\`ui4a/patch id=a\n${body}\`\`\`\`\nDone.`,
  'shorter closer': body => `\`\`\`\`ui4a/patch id=a\n${body}\n\`\`\`\n\nDone.`,
  'no closer': body => `\`\`\`\`ui4a/patch id=a\n${body}`,
  'leaked tags': body => `\`\`\`\`ui4a/patch id=a\n${body}</parameter>\n</invoke>\n`,
}

const patchesIn = (text, phase) => splitReply(text, phase).filter(part => part.kind === 'patch')

describe('a patch made from any two sources', () => {
  it('gives the second', () => {
    fc.assert(
      fc.property(pairs, ([from, to]) => void expect(result(from, makePatch(from, to))).toBe(to)),
      { seed: 20_263, numRuns: 1000 },
    )
  })

  it.each(Object.entries(FORMS))('gives it in any chunks, one block at a time: %s', (_, form) => {
    const chunkings = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 5 })
    const property = fc.property(pairs, chunkings, ([from, to], sizes) => {
      const patch = makePatch(from, to)
      const text = form(patch)
      let applied = 0
      for (let cut = 0, n = 0; cut < text.length; cut += sizes[n++ % sizes.length]) {
        const [early] = patchesIn(text.slice(0, cut), 'streaming')
        if (!early) continue
        const { edits } = applyPatch(from, early.source, early.phase === 'complete')
        expect(edits.length).toBeGreaterThanOrEqual(applied)
        expect(edits).toEqual(applyPatch(from, patch).edits.slice(0, edits.length))
        applied = edits.length
      }
      const parts = splitReply(text, 'complete')
      expect(patchesIn(text, 'complete').map(({ id, source }) => [id, result(from, source)])).toEqual([['a', to]])
      if (text.endsWith('Done.')) expect(parts.at(-1).text.trim()).toBe('Done.')
    })
    fc.assert(property, { seed: 20_264, numRuns: 40 })
  })
})
